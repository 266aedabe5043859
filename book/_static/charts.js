// Draws each stored chart at the width of the page, and again when that width changes.
(function () {
  const WIDEST = 680;
  const NARROW = 480;
  const AXIS_TITLE_LETTERS = 32;
  const TITLE_LETTER = 8.2; // pixels, in the theme's bold type

  function wrap(text, letters) {
    const lines = [];
    for (const word of [text].flat().join(" ").split(" ")) {
      const last = lines.length - 1;
      if (last >= 0 && lines[last].length + word.length < letters) lines[last] += " " + word;
      else lines.push(word);
    }
    return lines;
  }

  function fit(spec, width) {
    spec.background = "transparent";
    for (const part of ["text", "subtitle"]) {
      if (spec.title?.[part]) spec.title[part] = wrap(spec.title[part], (width - 16) / TITLE_LETTER);
    }
    spec.config.axisX.labelSeparation = 6;
    if (width < NARROW) {
      Object.assign(spec.config.legend, { columns: 2, labelLimit: width / 2 - 40, labelFontSize: 11 });
      Object.assign(spec.config.axis, { labelLimit: width / 2, labelFontSize: 11, titleFontSize: 11 });
      for (const x of [spec, ...(spec.layer ?? [])].map((view) => view.encoding?.x)) {
        if (x?.title) x.title = wrap(x.title, AXIS_TITLE_LETTERS);
      }
    }
    // Vega-Lite can fit only a single plot to a width; the style sheet shrinks the others.
    if ((spec.mark || spec.layer) && !["row", "column", "facet"].some((channel) => spec.encoding?.[channel])) {
      spec.width = width;
      spec.autosize = { type: "fit-x", contains: "padding" };
      if (spec.config.legend.orient === "bottom") spec.config.legend.layout = { bottom: { anchor: "end" } };
    }
    return spec;
  }

  for (const chart of document.querySelectorAll(".lsp-chart")) {
    let drawnWidth = 0;
    new ResizeObserver(() => {
      // A chart in a folded solution has no width until it is opened.
      const width = Math.min(chart.parentElement.clientWidth, WIDEST);
      if (!width || width === drawnWidth) return;
      drawnWidth = width;
      vegaEmbed(chart, fit(JSON.parse(chart.dataset.spec), width), { renderer: "svg", actions: false });
    }).observe(chart.parentElement);
  }
})();
