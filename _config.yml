title: lsp-core
author: The lsp-core contributors
copyright: "2027"
only_build_toc_files: true
exclude_patterns: [_build, ".*", "**.ipynb_checkpoints"]
bibtex_bibfiles: [book/references.bib]

# nbval runs the notebooks. The book shows the outputs that it checked, and so builds with no data.
execute:
  execute_notebooks: "off"

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

sphinx:
  extra_extensions:
    - sphinx.ext.autodoc
    - sphinx.ext.napoleon
    - sphinx-mathjax-offline
    - lsp_core.display.book
  config:
    language: en
    smartquotes_action: De  # dashes only: quoted option values must survive copying
    html_static_path: [book/_static]
    html_css_files: [book.css]
    html_theme_options:
      navbar_persistent: []
      home_page_in_toc: true
      search_bar_text: Search the book
    numfig: false  # "Table 1" always means a paper's
    myst_heading_anchors: 3
    nb_mime_priority_overrides: [[html, application/vnd.vegalite.v5+json, 1]]
    nb_render_markdown_format: myst
    nb_merge_streams: true
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    bibtex_reference_style: author_year
    bibtex_default_style: plain
    autodoc_typehints: none
    autodoc_default_options:
      exclude-members: set_fit_request, set_predict_request, set_score_request
    autodoc_member_order: bysource
    napoleon_use_param: false
    napoleon_use_rtype: false
    napoleon_use_ivar: true
    default_role: literal
