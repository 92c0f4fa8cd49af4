// Panels on one time axis, with one cursor and one zoom.

const axisWidthPx = 84;

// The last index whose x is at or before `x`, or -1.
function indexAt(points, x) {
    let [low, high] = [-1, points.length - 1];
    while (low < high) {
        const middle = Math.ceil((low + high) / 2);
        if (points[middle].x <= x)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

// Paints under a panel's lines, within its axes. `paint` gets the context and the two scales.
const underlay = (id, paint) => ({
    id,
    beforeDatasetsDraw({ctx, chartArea: area, scales}) {
        ctx.save();
        ctx.beginPath();
        ctx.rect(area.left, area.top, area.width, area.height);
        ctx.clip();
        paint(ctx, scales.x, scales.y);
        ctx.restore();
    }
});

const shading = stretches => underlay('shading', (ctx, x, y) => {
    ctx.fillStyle = '#fdf1e3';
    // A gap too narrow to see would only make stripes.
    const narrowestGapPx = 4;
    let paintedTo = -Infinity;
    for (const [left, right] of stretches.map(stretch => stretch.map(time => x.getPixelForValue(time)))) {
        const from = Math.floor(left - paintedTo < narrowestGapPx ? Math.min(paintedTo, left) : left);
        ctx.fillRect(from, y.top, Math.max(Math.ceil(right) - from, 1), y.height);
        paintedTo = Math.max(paintedTo, right);
    }
});

const rules = lines => underlay('rules', (ctx, x, y) => {
    ctx.setLineDash([5, 4]);
    ctx.strokeStyle = ctx.fillStyle = ink;
    ctx.font = '11px system-ui, sans-serif';
    ctx.textAlign = 'right';
    lines.forEach(({value, label}, i) => {
        const at = y.getPixelForValue(value);
        ctx.strokeRect(x.left - 1, at, x.width + 2, 0);
        ctx.fillText(label, x.right - 4 - 110 * i, at - 4);
    })
});

// A line that turns more often than the pixels can show would be a solid block. It fades, and its mean is drawn over
// it.
const meanOfDenseLines = {
    id: 'means',
    beforeUpdate(chart) {
        const {min, max} = chart.options.scales.x;
        for (const dataset of chart.data.datasets) {
            const seen =
                dataset.points.slice(Math.max(indexAt(dataset.points, min), 0), indexAt(dataset.points, max) + 1);
            const values = seen.map(point => point.y);
            const travel = values.reduce((sum, value, i) => sum + Math.abs(value - (values[i - 1] ?? value)), 0);
            const isDense = travel > 150 * (greatest(values) - least(values));
            const size = Math.ceil(seen.length / 60);
            // The mean of a thinned channel's extremes would not be the channel's.
            dataset.means =
                !isDense || !dataset.isWhole ? [] : Array.from({length: Math.ceil(seen.length / size)}, (_, i) => {
                    const stretch = seen.slice(i * size, (i + 1) * size);
                    return {x: mean(stretch.map(point => point.x)), y: mean(stretch.map(point => point.y))};
                });
            dataset.borderColor = dataset.backgroundColor + (isDense ? (dataset.isWhole ? '38' : '90') : '');
        }
    },
    afterDatasetDraw({ctx, data, scales: {x, y}}, {index}) {
        ctx.save();
        ctx.beginPath();
        for (const point of data.datasets[index].means)
            ctx.lineTo(x.getPixelForValue(point.x), y.getPixelForValue(point.y));
        Object.assign(ctx, {strokeStyle: data.datasets[index].backgroundColor, lineWidth: 2}).stroke();
        ctx.restore();
    }
};

class Timeline {
    // `throttled` are the [from, to] stretches to shade.
    constructor(parent, [from, to], throttled) {
        this.whole = [from, to > from ? to : from + 1];
        this.throttled = throttled;
        this.panels = [];
        this.node = add(parent, 'div', {className: 'timeline'});
        const controls = add(this.node, 'div', {className: 'controls'});
        add(controls, 'button', {onclick: () => this.zoom(this.whole)}, 'Reset zoom');
        add(controls, 'button', {onclick: () => savePng(this.panels.map(panel => panel.chart), 'timeline')},
            'Save PNG');
        add(controls, 'span', {},
            'Drag to zoom. Where a line is too dense, its mean is bold.' +
                (throttled.length ? ' Shaded: throttled.' : ''));
        this.clock = add(controls, 'output', {className: 'clock'});
        this.cursor = add(this.node, 'div', {className: 'cursor'});
        this.selection = add(this.node, 'div', {className: 'selection'});
        this.pending = [];
    }

    // `series` have a label, a channel and a colour. `lines` have a value and a label.
    addLines(title, unit, series, {lines = [], heightPx = 140, fromZero = false, factor = 1} = {}) {
        if (!series.length) return;
        const datasets = series.map(({label, channel, tint, dash = [], width = 1.4}) => {
            const isRate = !['temperature', 'frequency', 'voltage'].includes(channel.kind);
            const isWhole = channel.samples === channel.value.length;
            const points = channel.time_s.map((x, i) => ({x, y: channel.value[i] * factor}));
            // Chart.js draws many points quickly only without steps, which then are too small to see.
            const stepped = isWhole && points.length < 5000 && (isRate ? 'after' : 'before');
            return {
                label,
                data: points,
                points,
                isRate,
                isWhole,
                stepped,
                borderColor: tint,
                backgroundColor: tint,
                borderDash: dash,
                borderWidth: width,
                pointRadius: points.length < 2 ? 3 : 0
            };
        });
        const y = axis(`${title} (${unit})`, {beginAtZero: fromZero, grace: fromZero ? 0 : '8%'});
        y.ticks.maxTicksLimit = 5;
        if (lines.length) y.suggestedMax = greatest(lines.map(line => line.value)) + 3;
        this.pending.push({title, unit, datasets, y, heightPx, plugins: [rules(lines), meanOfDenseLines]});
    }

    // A lane has a device and its spans, each [start, end, kernel, work-groups, launches].
    addLanes(lanes) {
        if (!lanes.length) return;
        const kernels = new Map();
        for (const span of lanes.flatMap(lane => lane.spans))
            kernels.set(span[2], kernels.get(span[2]) ?? kernels.size);
        const paint = underlay('spans', (ctx, x, y) => {
            ctx.font = '11px system-ui, sans-serif';
            lanes.forEach((lane, row) => {
                const top = y.getPixelForValue(row - 0.4);
                const height = y.getPixelForValue(row + 0.4) - top;
                for (const [start, end, kernel] of lane.spans) {
                    if (end < x.min || start > x.max) continue;
                    const left = Math.max(x.getPixelForValue(start), x.left);
                    const width = Math.min(x.getPixelForValue(end), x.right) - left;
                    ctx.fillStyle = colour(kernels.get(kernel));
                    ctx.fillRect(left, top, Math.max(width - 1, 0.6), height);
                    ctx.fillStyle = '#fff';
                    if (width > 20 && ctx.measureText(kernel).width < width - 6)
                        ctx.fillText(kernel, left + 3, top + height / 2 + 4);
                }
            });
        });
        const y = {
            type: 'linear',
            min: -0.5,
            max: lanes.length - 0.5,
            reverse: true,
            grid: {display: false},
            afterBuildTicks: scale => scale.ticks = lanes.map((lane, value) => ({value})),
            ticks: {autoSkip: false, callback: row => lanes[row].device}
        };
        this.pending.push(
            {title: 'Kernels', kernels, lanes, datasets: [], y, heightPx: 18 + 24 * lanes.length, plugins: [paint]});
    }

    draw() {
        this.pending.forEach((panel, i) => this.drawPanel(panel, i === this.pending.length - 1, i % 4 === 3));
    }

    drawPanel(panel, isLast, repeatsTime) {
        const legend = add(this.node, 'div', {className: 'legend'});
        const x =
            axis('Time (s)', {min: this.whole[0], max: this.whole[1], afterFit: scale => scale.paddingRight = 16});
        Object.assign(x.ticks, {
            display: isLast || repeatsTime,
            includeBounds: false,
            maxRotation: 0,
            count: undefined,
            maxTicksLimit: 12
        });
        x.title.display = isLast || repeatsTime;
        panel.chart = newChart(this.node, panel.heightPx + (x.title.display ? 42 : 0), panel.title, {
            type: 'line',
            data: {datasets: panel.datasets},
            options: {
                parsing: false,
                normalized: true,
                events: [],
                layout: {autoPadding: false, padding: {right: 16}},
                scales: {x, y: {...panel.y, afterFit: scale => scale.width = axisWidthPx}},
                plugins: {
                    legend: {display: false, labels: {boxHeight: 1}},
                    tooltip: {enabled: false},
                    decimation: {enabled: true}
                }
            },
            plugins: [shading(this.throttled), ...panel.plugins]
        });
        for (const [kernel, index] of [...panel.kernels ?? []].slice(0, palette.length)) {
            add(legend, 'span', {}, element('i', {style: `border-top: 9px solid ${colour(index)}`}), kernel);
        }
        panel.chart.hasOwnLegend = panel.datasets.length > 0;
        panel.readouts = panel.lanes ?
            [add(legend, 'output')] :
            panel.datasets.map((dataset, i) => this.addLegendEntry(legend, panel.chart, dataset, i));
        this.follow(panel.chart);
        this.panels.push(panel);
    }

    addLegendEntry(legend, chart, dataset, index) {
        const swatch = element('i');
        swatch.style.borderTop = `3px ${dataset.borderDash.length ? 'dotted' : 'solid'} ${dataset.backgroundColor}`;
        const entry = add(legend, 'button', {title: 'Hide or show'}, swatch, dataset.label);
        entry.onclick = () => {
            chart.setDatasetVisibility(index, !entry.classList.toggle('off'));
            chart.update();
        };
        return add(entry, 'output');
    }

    follow(chart) {
        const canvas = chart.canvas;
        const pixelOf = event => Math.min(
            Math.max(event.clientX - canvas.getBoundingClientRect().left, chart.chartArea.left), chart.chartArea.right);
        const timeAt = pixel => chart.scales.x.getValueForPixel(pixel);
        let pressedAt = null;
        const release = () => {
            pressedAt = null;
            this.selection.style.display = 'none';
        };
        canvas.onpointerdown = event => {
            pressedAt = pixelOf(event);
            canvas.setPointerCapture(event.pointerId);
        };
        canvas.onpointermove = event => {
            const pixel = pixelOf(event);
            Object.assign(this.cursor.style, {display: 'block', left: `${pixel}px`});
            this.readOut(timeAt(pixel));
            if (pressedAt === null) return;
            Object.assign(
                this.selection.style,
                {display: 'block', left: `${Math.min(pixel, pressedAt)}px`, width: `${Math.abs(pixel - pressedAt)}px`});
        };
        canvas.onpointerup = event => {
            const pixel = pixelOf(event);
            if (pressedAt !== null && Math.abs(pixel - pressedAt) > 4)
                this.zoom([pressedAt, pixel].map(timeAt).sort(ascending));
            release();
        };
        canvas.onpointercancel = release;
        canvas.ondblclick = () => this.zoom(this.whole);
    }

    zoom([min, max]) {
        for (const {chart} of this.panels) {
            Object.assign(chart.options.scales.x, {min, max});
            chart.update();
        }
    }

    readOut(time) {
        this.clock.value = amount(time, 's', 6);
        for (const {lanes, datasets, readouts, unit} of this.panels) {
            if (lanes) {
                readouts[0].value =
                    lanes
                        .flatMap(
                            ({device, spans}) => spans.filter(span => span[0] <= time && time <= span[1])
                                                     .slice(0, 1)
                                                     .map(
                                                         ([start, end, kernel, groups, count]) =>
                                                             `${device}: ${count > 1 ? count + ' × ' : ''}${kernel}, ${
                                                                 amount(end - start, 's')}` +
                                                             (groups ? `, ${groups} work-groups` : '')))
                        .join('; ');
            }
            datasets.forEach(({points, isRate}, i) => {
                const isWithin = points.length && time >= points[0].x && time <= points.at(-1).x;
                const index = Math.min(indexAt(points, time) + (isRate ? 1 : 0), points.length - 1);
                readouts[i].value = isWithin ? amount(points[index].y, unit) : '';
            });
        }
    }
}
