# The library, the commands and JupyterLab. The bounds are those of pyproject.toml.
name: lsp-core
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - altair>=5.5,<7
  - anywidget>=0.9,<1
  - charset-normalizer>=3.4,<4
  - filelock>=3.13,<5
  - jinja2>=3.1,<4
  - jupyterlab>=4.3,<5
  - loky>=3.5,<4
  - lxml>=5.3,<7
  - markdown-it-py>=3,<5
  - msgpack-python>=1.0,<2
  - numpy>=2.2,<3
  - openpyxl>=3.1,<4
  - orjson>=3.10,<4
  - pandas>=3.0,<4
  - pooch>=1.8,<2
  - pyoxigraph>=0.5,<0.6
  - pypdfium2>=4.30,<6
  - regex>=2024.11
  - scikit-learn>=1.6,<2
  - scipy>=1.14,<2
  - threadpoolctl>=3.5,<4
  - tqdm>=4.66,<5
  - vl-convert-python>=1.7,<3
  - wordfreq>=3.1,<4
  - xlsxwriter>=3.2,<4
  - pip
  - pip:
      - -e .  # also brings typer, for which conda may offer too old a version
