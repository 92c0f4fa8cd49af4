// A sweep: lines, a heat map, the front and a table. A click on any point shows its command.

const sweepFigures = {
    'Time (s)': row => row.time_s,
    'Energy (J)': row => row.energy_j,
    'Peak (°C)': row => row.peak_c,
    'ED² (J s²)': row => row.energy_j * row.time_s ** 2
};
const mostLevels = 40;

const axisTitle = ({key, unit, numeric}) => unit ? `${key} (${unit})` :
    numeric && key.startsWith('split.') ? `${key} (share)` :
                                          key;
const pointLabel = (axes, row) =>
    [axes.map(({key, unit}) => `${key} ${number(row.values[key])} ${unit ?? ''}`.trim()).join(', '),
     `${amount(row.time_s, 's')}, ${amount(row.energy_j, 'J')}, ${amount(row.peak_c, '°C')}`];
const lowest = (rows, figure) => rows.reduce((best, row) => best && figure(best) <= figure(row) ? best : row, null);

// An axis's values in order, and each row's place among them. A sampled axis, with countless values, is binned.
function levelsOf(rows, {key, numeric}) {
    const values = [...new Set(rows.map(row => row.values[key]))].sort(ascending);
    if (values.length <= mostLevels || !numeric) {
        const places = new Map(values.map((value, i) => [value, i]));
        return {values, placeOf: row => places.get(row.values[key])};
    }
    const bins = 10;
    const width = (values.at(-1) - values[0]) / bins;
    return {
        values: Array.from({length: bins}, (_, i) => values[0] + (i + 0.5) * width),
        placeOf: row => Math.min(Math.floor((row.values[key] - values[0]) / width), bins - 1)
    };
}

// The row with the lowest figure at each pair of places.
function bestCells(rows, across, down, figure) {
    const cells = new Map();
    for (const row of rows.filter(each => isNumber(figure(each)))) {
        const [x, y] = [across.placeOf(row), down.placeOf(row)];
        const held = cells.get(`${x} ${y}`);
        if (!held || figure(row) < figure(held.row)) cells.set(`${x} ${y}`, {x, y, row});
    }
    return [...cells.values()].sort((a, b) => a.x - b.x);
}

const placeAxis = (described, {values}) => axis(axisTitle(described), {
    min: -0.5,
    max: values.length - 0.5,
    grid: {display: false},
    afterBuildTicks: scale => scale.ticks = values.map((_, value) => ({value})),
    ticks: {callback: place => String(number(values[place], 3))}
});

// Lets the reader choose a figure and two axes, and calls `draw` with them.
function chooseAxes(controls, axes, secondLabel, draw) {
    const keys = axes.map(each => each.key);
    const first = keys.find(key => key.startsWith('split.')) ?? keys[0];
    const others = keys.filter(key => key !== first);
    const second = others.find(key => key.startsWith('frequency.')) ?? others[0] ?? first;
    const changed = () => draw(selects[0].value, ...selects.slice(1).map(select => axes[keys.indexOf(select.value)]));
    const selects = [
        chooser(controls, 'Show', Object.keys(sweepFigures), 'Time (s)', changed),
        chooser(controls, 'against', keys, first, changed), chooser(controls, secondLabel, keys, second, changed)
    ];
    changed();
}

function drawSweepLines(parent, axes, rows, pick) {
    const {controls, draw} =
        plot(parent, 'Lines', axes.length > 2 ? 'Each point is the lowest over the other axes.' : '', 420);
    chooseAxes(controls, axes, 'with a line for each', (title, along, per) => {
        const figure = sweepFigures[title];
        const across = levelsOf(rows, along);
        const lines = along === per ? {values: [''], placeOf: () => 0} : levelsOf(rows, per);
        const cells = bestCells(rows, across, lines, figure);
        const datasets = lines.values.map(
            (value, line) => markers(
                `${number(value)} ${along === per ? title : per.unit ?? ''}`.trim(),
                cells.filter(cell => cell.y === line).map(({x, row}) => ({
                                                              x: along.numeric ? row.values[along.key] : x,
                                                              y: figure(row),
                                                              row,
                                                              label: pointLabel(axes, row)
                                                          })),
                lines.values.length > palette.length ? viridis(0.92 * line / (lines.values.length - 1)) : colour(line),
                {showLine: true, pointRadius: 2, borderWidth: 1.5}));
        draw(scatter(datasets, along.numeric ? axis(axisTitle(along)) : placeAxis(along, across), axis(title), {pick}));
    });
}

function drawHeatMap(parent, axes, rows, pick) {
    const {controls, draw} =
        plot(parent, 'Heat map', 'The ring marks the lowest cell. Colours are on a logarithmic scale.', 420);
    chooseAxes(controls, axes, 'and', (title, first, second) => {
        const figure = sweepFigures[title];
        const [across, down] = [levelsOf(rows, first), levelsOf(rows, second)];
        const cells = bestCells(rows, across, down, figure)
                          .map(cell => ({...cell, value: figure(cell.row), label: pointLabel(axes, cell.row)}));
        const [low, high] = [least, greatest].map(end => end(cells.map(cell => cell.value)));
        const shareOf = value => low > 0 ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
        const best = cells.filter(cell => cell.value === low).slice(0, 1);
        const config = scatter(
            [
                markers(title, cells, 'transparent', {pointRadius: 0}),
                markers('lowest', best, '#fff', {backgroundColor: 'transparent', borderWidth: 2, pointRadius: 5})
            ],
            placeAxis(first, across), placeAxis(second, down), {pick, legend: false});
        config.options.layout = {padding: {right: 76, top: 22}};
        config.plugins = [{
            id: 'cells',
            beforeDatasetsDraw({ctx, scales: {x, y}}) {
                const [width, height] = [x.width / across.values.length, y.height / down.values.length];
                for (const cell of cells) {
                    ctx.fillStyle = viridis(shareOf(cell.value));
                    ctx.fillRect(
                        x.getPixelForValue(cell.x - 0.5), y.getPixelForValue(cell.y + 0.5), width + 0.5, height + 0.5);
                }
                for (let up = 0; up < y.height; ++up) {
                    ctx.fillStyle = viridis(up / y.height);
                    ctx.fillRect(x.right + 10, y.bottom - up - 1.5, 12, 1.5);
                }
                ctx.fillStyle = ink;
                ctx.fillText(title, x.right + 10, y.top - 8);
                for (const share of cells.length ? [0, 0.5, 1] : []) {
                    const value = low > 0 ? low * (high / low) ** share : low + share * (high - low);
                    ctx.fillText(number(value, 3), x.right + 26, y.bottom - share * (y.height - 10));
                }
            }
        }];
        draw(config);
    });
}

function drawFront(parent, axes, rows, pick) {
    const pointsOf = some => some.map(row => ({x: row.time_s, y: row.energy_j, row, label: pointLabel(axes, row)}));
    const front = rows.filter(row => row.pareto).sort((a, b) => a.time_s - b.time_s);
    // Points far from the front would squeeze it into a corner.
    const reach = figure => Math.min(2 * greatest(front.map(figure)), greatest(rows.map(figure)));
    const [timeS, energyJ] = [reach(row => row.time_s), reach(row => row.energy_j)];
    const near = rows.filter(row => !row.pareto && row.time_s <= timeS && row.energy_j <= energyJ);
    const isOneFront = front.every((row, i) => i === 0 || row.energy_j <= front[i - 1].energy_j);
    plot(parent, 'Energy against time', 'Points over twice as slow or as costly as any on the front are left out.', 440)
        .draw(scatter(
            [
                markers(
                    'least ED²', pointsOf([lowest(rows, sweepFigures['ED² (J s²)'])]), colour(1),
                    {pointStyle: 'rectRot', pointRadius: 9}),
                markers('Pareto front', pointsOf(front), colour(0), {showLine: isOneFront, borderWidth: 1.5}),
                markers('other points', pointsOf(near), '#b8c1c9', {pointRadius: 2})
            ],
            axis('Time (s)'), axis('Energy (J)'), {pick}));
}

function drawSweep(parent, part) {
    const {axes, rows, points, workload, platform, has_all_rows: hasAllRows, trust} = part.result;
    const finished = rows.filter(row => row.status === 'ok');
    add(parent, 'h1', {}, workload ? `Sweep of ${workload} on ${platform}` : `Sweep: ${part.name}`);
    add(parent, 'p', {className: 'note'},
        `${points} simulated points.` + (hasAllRows ? '' : ' So many do not fit a page, which shows only the front.'));
    const best = name => finished.length ? sweepFigures[name](lowest(finished, sweepFigures[name])) : null;
    figures(parent, [
        ['Least time', amount(best('Time (s)'), 's')], ['Least energy', amount(best('Energy (J)'), 'J')],
        ['On the front', String(rows.filter(row => row.pareto).length)],
        ['Did not finish', rows.length > finished.length ? String(rows.length - finished.length) : '–']
    ]);
    const command =
        add(parent, 'pre', {className: 'command'}, 'Click a point or a row for the command that reproduces it.');
    const pick = row => command.textContent = row.command || row.cause;
    if (finished.length && axes.length) {
        drawSweepLines(parent, axes, finished, pick);
        const columns = add(parent, 'div', {className: 'columns'});
        if (axes.length > 1) drawHeatMap(columns, axes, finished, pick);
        drawFront(columns, axes, finished, pick);
    }
    heading(parent, 'Points', 'Click a heading to sort.');
    table(
        parent,
        [
            ...axes.map(each => [axisTitle(each), row => row.values[each.key]]),
            ...Object.entries(sweepFigures).slice(0, 3), ['Front', row => row.pareto ? 'yes' : ''],
            ['Limit', row => row.status === 'ok' ? row.limit : `${row.status}: ${row.cause}`]
        ],
        [...rows].sort((a, b) => (a.time_s ?? Infinity) - (b.time_s ?? Infinity)), pick);
    trustNote(parent, trust);
}
