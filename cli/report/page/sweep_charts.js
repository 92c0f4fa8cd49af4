// A sweep's lines, heat map and fronts. Each is drawn from the `sweep` that drawSweep gathers.

const mostLevels = 40;

// An axis's values in order, and each row's place among them. A sampled axis, with countless values, is binned.
function levelsOf(rows, {key, numeric}) {
    const values = distinct(rows.map(row => row.values[key])).sort(ascending);
    if (values.length <= mostLevels || !numeric) {
        const places = new Map(values.map((value, i) => [value, i]));
        return {values, placeOf: row => places.get(row.values[key])};
    }
    const bins = 10;
    const width = (values.at(-1) - values[0]) / bins;
    return {
        isBinned: true,
        values: Array.from({length: bins}, (_, i) => values[0] + (i + 0.5) * width),
        placeOf: row => Math.min(Math.floor((row.values[key] - values[0]) / width), bins - 1)
    };
}

// The row with the lowest figure at each pair of places; a `late` one only for lack of another. Where no row has the
// figure, `value` is null.
function bestCells(rows, across, down, figure, late) {
    const rank = ({value, isLate}) => value === null ? 2 : Number(isLate);
    const cells = new Map();
    for (const row of rows) {
        const [x, y] = [across.placeOf(row), down.placeOf(row)];
        const value = isFinished(row) ? figure(row) ?? null : null;
        const [cell, held] = [{x, y, value, row, isLate: late.has(row)}, cells.get(`${x} ${y}`)];
        if (!held || (rank(cell) - rank(held) || value - held.value) < 0) cells.set(`${x} ${y}`, cell);
    }
    return [...cells.values()].sort((a, b) => a.x - b.x);
}

const placeAxis = (described, {values}) => axis(axisTitle(described), {
    min: -0.5,
    max: values.length - 0.5,
    grid: {display: false},
    afterBuildTicks: scale => scale.ticks = values.map((_, value) => ({value})),
    ticks: {callback: place => number(values[place])}
});

// Crosses on those of `points` that are late, as no dataset or one.
function lateCrosses(sweep, points, tint) {
    const late = points.filter(point => sweep.late.has(point.row));
    return late.length ? [markers('late', late, tint, {pointStyle: 'crossRot', pointRadius: 6, borderWidth: 1.5})] : [];
}

// A ring around the point that the reader chose.
const chosenRing = sweep => ({
    id: 'chosen',
    afterDatasetsDraw(chart) {
        const point = visibleDatasets(chart).flatMap(dataset => dataset.data).find(each => each.row === sweep.chosen);
        if (!isNumber(point?.y)) return;
        chart.ctx.save();
        paintRing(chart.ctx, chart.scales.x.getPixelForValue(point.x), chart.scales.y.getPixelForValue(point.y));
        chart.ctx.restore();
    }
});

function sweepScatter(sweep, datasets, x, y, legend) {
    return {...scatter(datasets, x, y, {pick: sweep.pick, legend}), plugins: [chosenRing(sweep)]};
}

// Lets the reader choose a figure and two axes, and calls `draw` with them and the rows to draw. Points with fronts of
// their own do not compete, so where such an axis is not one of the two, the reader chooses one of its values.
function chooseAxes(controls, {axes, rows, apart, figures}, secondLabel, draw) {
    const keys = axes.map(each => each.key);
    const competing = keys.filter(key => !apart.includes(key));
    const first = competing.find(key => key.startsWith('split.')) ?? competing[0] ?? keys[0];
    const others = [...competing, ...apart].filter(key => key !== first);
    const second = others.find(key => key.startsWith('frequency.')) ?? others[0] ?? first;
    const changed = () => {
        const shown = selects.slice(1).map(select => select.value);
        for (const {key, select} of filters) {
            select.parentNode.hidden = shown.includes(key);
            select.parentNode.dataset.caption = `For ${axisTitle(axes[keys.indexOf(key)])} = ${select.value}`;
        }
        const held = filters.filter(({key}) => !shown.includes(key));
        const isHeld = row => held.every(({key, select}) => String(row.values[key]) === select.value);
        draw(selects[0].value, ...shown.map(key => axes[keys.indexOf(key)]), rows.filter(isHeld));
    };
    const selects = [
        chooser(controls, 'Show', Object.keys(figures), 'Time (s)', changed),
        chooser(controls, 'against', keys, first, changed), chooser(controls, secondLabel, keys, second, changed)
    ];
    const filters = apart.map(key => {
        const values = distinct(rows.map(row => String(row.values[key])));
        return {key, select: chooser(controls, `for ${key}`, values, values[0], changed)};
    });
    changed();
}

// What a point or a cell stands for, if that is more than one row.
function poolingText(rows, cells, ...levels) {
    if (levels.some(each => each.isBinned)) return 'Each is the lowest in a tenth of an axis, named by its middle';
    return cells.length < rows.length ? 'Each is the lowest over the other axes' : '';
}

function drawSweepLines(parent, sweep) {
    const gaps = sweep.rows.every(isFinished) ? '' : 'A line has a gap where no point finished.';
    const {controls, draw} = plot(parent, 'Lines', gaps, 420);
    chooseAxes(controls, sweep, 'with a line for each', (title, along, per, rows) => {
        const across = levelsOf(rows, along);
        const lines = along === per ? {values: [title], placeOf: () => 0} : levelsOf(rows, per);
        const cells = bestCells(rows, across, lines, sweep.figures[title], sweep.late);
        const pointOf = ({x, value, row}) =>
            ({x: along.numeric ? row.values[along.key] : x, y: value, row, label: pointLabel(sweep.axes, row)});
        const last = lines.values.length - 1;
        const datasets = lines.values.map((value, line) => {
            const label = along === per ? title : levelText(per, value);
            const tint = last >= palette.length ? viridis(0.92 * line / last) : colour(line);
            const style = {showLine: along.numeric, pointRadius: along.numeric ? 2 : 4, borderWidth: 1.5};
            return markers(label, cells.filter(cell => cell.y === line).map(pointOf), tint, style);
        });
        datasets.push(...lateCrosses(sweep, cells.map(pointOf), ink));
        const config = sweepScatter(
            sweep, datasets, along.numeric ? axis(axisTitle(along)) : placeAxis(along, across), axis(title));
        config.options.layout = {padding: {top: labelHeightPx}};
        config.plugins.push(cornerNote(() => poolingText(rows, cells, across, lines)));
        draw(config);
    });
}

// The coloured cells, and their scale on the right.
function heatCells(title, cells, across, down) {
    const [low, high] = [least, greatest].map(end => end(cells.map(cell => cell.value)));
    const shareOf = value => low > 0 ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
    const valueAt = share => low > 0 ? low * (high / low) ** share : low + share * (high - low);
    return {
        id: 'cells',
        beforeDatasetsDraw({ctx, width: chartWidth, scales: {x, y}}) {
            ctx.save();
            const [width, height] = [x.width / across.values.length, y.height / down.values.length];
            for (const cell of cells) {
                ctx.fillStyle = cell.value === null ? paleGrey : viridis(shareOf(cell.value));
                ctx.fillRect(
                    x.getPixelForValue(cell.x - 0.5), y.getPixelForValue(cell.y + 0.5), width + 0.5, height + 0.5);
            }
            for (let up = 0; up < y.height; ++up) {
                ctx.fillStyle = viridis(low < high ? up / y.height : 0);
                ctx.fillRect(x.right + 10, y.bottom - up - 1.5, 12, 1.5);
            }
            Object.assign(ctx, {fillStyle: ink, font: labelFont});
            for (const share of low === null ? [] : [0, 0.5, 1])
                ctx.fillText(number(valueAt(share)), x.right + 26, y.bottom - share * (y.height - 10));
            ctx.textAlign = 'right';
            ctx.fillText(title + (low > 0 ? ', logarithmic' : ''), chartWidth, y.top - labelHeightPx - 4);
            ctx.restore();
        }
    };
}

function drawHeatMap(parent, sweep) {
    const gaps = sweep.rows.every(isFinished) ? '' : ' In a grey one, no point finished.';
    const {controls, draw} = plot(
        parent, 'Heat map',
        `The white dot marks the lowest cell${sweep.late.size ? ' that is not late, and crosses those that are' : ''}.${
            gaps}`,
        420);
    chooseAxes(controls, sweep, 'and', (title, first, second, rows) => {
        const [across, down] = [levelsOf(rows, first), levelsOf(rows, second)];
        const labelled = cell => ({...cell, label: pointLabel(sweep.axes, cell.row)});
        const cells = bestCells(rows, across, down, sweep.figures[title], sweep.late).map(labelled);
        const datasets = [
            markers(title, cells, 'transparent', {pointRadius: 0}),
            markers('lowest', [lowest(cells.filter(cell => !cell.isLate), cell => cell.value)].filter(Boolean), '#fff'),
            ...lateCrosses(sweep, cells, colour(1))
        ];
        const config = sweepScatter(sweep, datasets, placeAxis(first, across), placeAxis(second, down), false);
        config.options.layout = {padding: {right: 84, top: 2 * labelHeightPx + 4}};
        config.plugins.push(
            heatCells(title, cells, across, down), cornerNote(() => poolingText(rows, cells, across, down)));
        draw(config);
    });
}

// A group's front, fastest first, and the rows near it. Those far from it would squeeze it into a corner.
function frontOf({rows}) {
    const known = rows.filter(row => isFinished(row) && isNumber(row.energy_j));
    const front = known.filter(row => row.pareto).sort((a, b) => a.time_s - b.time_s);
    const [timeS, energyJ] = ['time_s', 'energy_j'].map(key => 2 * greatest(front.map(row => row[key])));
    return {front, near: known.filter(row => !row.pareto && row.time_s <= timeS && row.energy_j <= energyJ)};
}

function drawFronts(parent, sweep) {
    const mostNamed = 2 * palette.length;
    const pointsOf = rows =>
        rows.map(row => ({x: row.time_s, y: row.energy_j, row, label: pointLabel(sweep.axes, row)}));
    const groups = sweep.groups.map((group, i) => ({...group, ...frontOf(group), tint: colour(i)}))
                       .filter(group => group.front.length);
    if (!groups.length) return;
    const fronts = groups.map(({name, front, tint}, i) => {
        const style = {
            showLine: !sweep.isGroupingLost,
            borderWidth: 1.5,
            pointStyle: i < palette.length ? 'circle' : 'triangle'
        };
        return markers(name || 'Pareto front', pointsOf(front), tint, style);
    });
    const tints = groups.flatMap(({near, tint}) => near.map(() => sweep.apart.length ? shade(tint, 0.55) : paleGrey));
    const others = markers(
        sweep.apart.length ? 'pale: other points' : 'other points', pointsOf(groups.flatMap(group => group.near)),
        paleGrey, {pointRadius: 2});
    const leastEd2 = sweep.isGroupingLost ? [] : groups.map(group => lowest(group.front, ed2Of));
    const datasets = [
        markers(
            'least ED²', pointsOf(leastEd2), ink,
            {pointStyle: 'rectRot', pointRadius: 9, backgroundColor: 'transparent'}),
        ...fronts, {...others, pointBackgroundColor: tints, pointBorderColor: tints},
        ...lateCrosses(sweep, others.data, ink)
    ].filter(dataset => dataset.data.length);
    const scale = (title, key) => wideAxis(title, datasets.flatMap(dataset => dataset.data.map(point => point[key])));
    const each = sweep.apart.length ? `A front for each ${sweep.apart.join(' and ')}. ` : '';
    plot(
        parent, 'Energy against time',
        `${each}Points over twice as slow or as costly as any on the front are left out.`, 440)
        .draw(sweepScatter(
            sweep, datasets, scale('Time (s)', 'x'), scale('Energy (J)', 'y'), groups.length <= mostNamed));
}
