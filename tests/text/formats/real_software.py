"""The bundled samples as LibreOffice and Chromium save them."""

import subprocess
from html import escape
from pathlib import Path

import lsp_core

SAMPLES = Path(lsp_core.__file__).parent / "datasets" / "samples"
RUNNING_HEAD = {"en": "Quarterly Bulletin of Examples", "ar": "النشرة الفصلية للأمثلة"}


def sample_paragraphs(lang, documents=6):
    """Pairs of whether a paragraph is a heading, and its text."""
    files = sorted((SAMPLES / lang / "specialized").glob("*.txt"))[:documents]
    texts = [file.read_text(encoding="utf-8").strip().split("\n\n") for file in files]
    return [(place == 0, paragraph) for text in texts for place, paragraph in enumerate(text)]


def web_page(lang, paragraphs, style=""):
    body = "\n".join(f"<h2>{escape(text)}</h2>" if head else f"<p>{escape(text)}</p>" for head, text in paragraphs)
    return (
        f'<!doctype html><html lang="{lang}" dir="{"rtl" if lang == "ar" else "ltr"}"><meta charset="utf-8">'
        f"<title>{RUNNING_HEAD[lang]}</title><style>{style}</style><body>{body}</body></html>"
    )


def writer_document(lang, paragraphs, font="DejaVu Sans", columns=1, justified=False):
    """Flat OpenDocument text, with a running head and page numbers."""
    spaces = {name: name for name in ("office", "style", "text")} | {"fo": "xsl-fo-compatible"}
    declared = " ".join(f'xmlns:{k}="urn:oasis:names:tc:opendocument:xmlns:{v}:1.0"' for k, v in spaces.items())
    mode, side = ("rl-tb", "end") if lang == "ar" else ("lr-tb", "start")
    body = "\n".join(
        f'<text:p text:style-name="{"H" if head else "P"}">{escape(text)}</text:p>' for head, text in paragraphs
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document {declared} office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles><style:style style:name="P" style:family="paragraph">
<style:paragraph-properties fo:text-align="{"justify" if justified else side}" style:writing-mode="{mode}"/>
<style:text-properties fo:font-family="{font}" style:font-family-complex="{font}" fo:font-size="11pt"
 style:font-size-complex="11pt" fo:language="en" fo:country="US" fo:hyphenate="{str(justified).lower()}"/></style:style>
<style:style style:name="H" style:family="paragraph" style:parent-style-name="P">
<style:text-properties fo:font-weight="bold" style:font-weight-complex="bold"/></style:style></office:styles>
<office:automatic-styles><style:page-layout style:name="L">
<style:page-layout-properties fo:page-width="21cm" fo:page-height="29.7cm" fo:margin="2cm" style:writing-mode="{mode}">
<style:columns fo:column-count="{columns}" fo:column-gap="0.6cm"/></style:page-layout-properties>
<style:header-style><style:header-footer-properties fo:margin-bottom="0.5cm"/></style:header-style>
<style:footer-style><style:header-footer-properties fo:margin-top="0.5cm"/></style:footer-style>
</style:page-layout></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="L">
<style:header><text:p text:style-name="P">{RUNNING_HEAD[lang]}</text:p></style:header>
<style:footer><text:p text:style-name="P"><text:page-number text:select-page="current"/></text:p></style:footer>
</style:master-page></office:master-styles>
<office:body><office:text>{body}</office:text></office:body></office:document>"""


def convert(soffice, sources, kind, folder):
    profile = f"-env:UserInstallation={(folder / '.profile').as_uri()}"
    command = [soffice, profile, "--headless", "--convert-to", kind, "--outdir", folder, *sources]
    subprocess.run(command, check=True, capture_output=True, timeout=300)


def print_page(chromium, page, pdf):
    """Chromium adds its own header and footer: the date, the title, the address and the page number."""
    options = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--no-first-run"]
    options += [f"--user-data-dir={pdf.parent / '.chromium'}", f"--print-to-pdf={pdf}"]
    subprocess.run([chromium, *options, page.as_uri()], check=True, capture_output=True, timeout=300)
