// Draws ranks as lines. A stay is one placement, with the `steps` at which its rank changed.

const CHARTED_RANKS = 10;
const CHARTED_RUNS = 24;

/** The corners of a stay's line from the run `from` on, as pairs of a run and a rank. */
function corners({ steps, last }, from) {
  return steps.flatMap(([start, rank], at) => {
    const end = at + 1 < steps.length ? steps[at + 1][0] - 1 : last;
    return end < from
      ? []
      : [
          [Math.max(start, from), rank],
          [end, rank],
        ];
  });
}

function curve(points) {
  const step = ([x, y], at) => {
    if (!at) return `M${x},${y}`;
    const [lastX, lastY] = points[at - 1];
    return `C${(lastX + x) / 2},${lastY} ${(lastX + x) / 2},${y} ${x},${y}`;
  };
  return points.map(step).join("");
}

const hueOf = (at) => (at * 137 + 215) % 360;
const dot = ([cx, cy], r) => h("circle", { cx, cy, r });

/** The top ranks in the latest runs. Any lower rank is drawn at the chart's foot. */
function rankChart({ times, stays }) {
  const [left, right, top, rowHeight] = [56, 560, 16, 28];
  const from = Math.max(0, times.length - CHARTED_RUNS);
  const latest = times.length - 1;
  const x = (run) => left + ((right - left) * (run - from)) / (latest - from);
  const y = (rank) => top + rowHeight * (Math.min(rank, CHARTED_RANKS + 1) - 1);
  const foot = y(Infinity);
  const chart = h("svg", {
    viewBox: `0 0 960 ${foot + 52}`,
    role: "img",
    "aria-label": "Top ranks by run",
  });
  for (let rank = 1; rank <= CHARTED_RANKS + 1; rank++) {
    const label = rank > CHARTED_RANKS ? "lower" : String(rank);
    chart.append(h("text.axis", { x: left - 16, y: y(rank) + 4, "text-anchor": "end" }, label));
  }
  const labelled = Math.ceil((latest - from) / 6);
  for (let run = latest; run >= from; run--) {
    chart.append(h("line", { x1: x(run), x2: x(run), y1: top - 8, y2: foot + 8 }));
    if ((latest - run) % labelled) continue;
    moment(times[run])
      .split(", ")
      .forEach((words, row) => {
        chart.append(
          h("text.axis", { x: x(run), y: foot + 28 + 15 * row, "text-anchor": "middle" }, words),
        );
      });
  }
  const drawn = [];
  stays.forEach((stay, at) => {
    const ranked = corners(stay, from);
    if (!ranked.some(([, rank]) => rank <= CHARTED_RANKS)) return;
    const points = ranked.map(([run, rank]) => [x(run), y(rank)]);
    const named = stay.last === latest && stay.rank <= CHARTED_RANKS;
    const line = h(
      named ? "g.story" : "g.story.past",
      { "--hue": hueOf(at) },
      h("path", { d: curve(points) }),
    );
    line.append(h("title", stay.headline), ...points.map((point) => dot(point, 4)));
    if (named)
      line.append(h("text", { x: right + 14, y: y(stay.rank) + 4 }, shortened(stay.headline, 56)));
    drawn.unshift(line);
  });
  chart.append(...drawn);
  return h("div.chart", { tabindex: 0, role: "group", "aria-label": "Chart" }, chart);
}

const shortened = (text, most) =>
  [...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text;

/** One story through all runs, down to the `lowest` rank on its listing. */
function sparkline(stay, at, times, lowest) {
  const x = (run) => 5 + (190 * run) / Math.max(1, times.length - 1);
  // The step from first to second place matters more than one from 50th to 60th.
  const y = (rank) => 5 + (26 * Math.log(rank)) / Math.log(lowest + 1);
  const points = corners(stay, 0).map(([run, rank]) => [x(run), y(rank)]);
  const line = h(
    "g.story",
    { "--hue": hueOf(at) },
    h("path", { d: curve(points) }),
    dot(points[0], 2.5),
    dot(points.at(-1), 2.5),
  );
  return h("svg.spark", { viewBox: "0 0 200 36", "aria-hidden": true }, line);
}
