import pytest

from lsp_core.text.formats.markup import html_text, markdown_text


@pytest.mark.parametrize(
    ("source", "paragraphs"),
    [
        (
            "<h1>Heart failure</h1>Blood <b>pres</b>sure\n  rises &amp; falls",
            ["Heart failure", "Blood pressure rises & falls"],
        ),
        (
            "<ul><li>heart rate<li>stroke volume</ul><table><tr><td>a<td>b</table>",
            ["heart rate", "stroke volume", "a", "b"],
        ),
        ("<title>Site</title><style>p{}</style><script>x('<p>')</script><!-- no --><p>Text", ["Text"]),
        ("<nav><ul><li>Home</ul></nav><p>Text</p><footer>Cookie policy</footer>", ["Text"]),
        ("<article><p>Text<footer>A note</footer></article>", ["Text", "A note"]),
        ("<p hidden>a<p style='display: none'>b<div role=navigation>c</div><p>d <del>e</del>", ["d"]),
        ("failure<sup>12</sup> per m<sup>2</sup> of CO<sub>2</sub><a href='#n1'>[1]</a>", ["failure per m2 of CO2"]),
        ("heart rate<br>stroke volume", ["heart rate", "stroke volume"]),
        (f"<pre>{'word ' * 12}heart\nfailure\n\nNext</pre>", [f"{'word ' * 12}heart\nfailure", "Next"]),
        ('<?xml version="1.0" encoding="iso-8859-1"?><meta charset="windows-1252"><p>inflación', ["inflación"]),
        ("<html><body><p>One</p></body></html><p>Two", ["One", "Two"]),
        ("<div>" * 3000 + "Deep", ["Deep"]),
        ("", [""]),
        ("<!-- nothing -->", [""]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_html(source, paragraphs):
    assert html_text(source).split("\n\n") == paragraphs


def test_markdown():
    source = (
        "---\ntitle: Notes\n---\n# Heart failure\nThe **left**\n[ventricle](https://example.org/a) is weak[^1].\n\n"
        "- heart rate\n- `stroke` volume\n\n```python\nimport this\n```\n\n| drug | dose |\n|--|--|\n| a | b |\n\n"
        "![a chart](chart.png)\n\n    An indented paragraph.\n\n[^1]: A note."
    )
    assert markdown_text(source).split("\n\n") == [
        "Heart failure", "The left ventricle is weak.", "heart rate", "stroke volume", "drug", "dose", "a", "b",
        "An indented paragraph.", "A note.",
    ]  # fmt: skip
