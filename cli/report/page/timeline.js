// Panels on one time axis, with one cursor and one zoom.

// The trips that a zone reached among `channels`, as lines. A zone that reached none shows its first if that is
// near enough not to flatten the chart.
function tripLines(trips = [], channels) {
    const reachK = 25;
    const zonesAt = new Map();
    for (const zone of distinct(trips.map(trip => trip.zone))) {
        const own = trips.filter(trip => trip.zone === zone).sort((a, b) => a.temperature_c - b.temperature_c);
        const peak = greatest(channels.filter(channel => own[0].sensors.includes(channel.name)).map(peakOf));
        if (peak === null) continue;
        for (const trip of own.filter((each, i) => each.temperature_c <= peak + (i === 0 ? reachK : 0))) {
            const what = `${trip.critical ? 'shutdown' : 'trip'}, ${amount(trip.temperature_c, '°C')}`;
            zonesAt.set(what, {value: trip.temperature_c, zones: distinct([...zonesAt.get(what)?.zones ?? [], zone])});
        }
    }
    const label = (zones, what) => `${zones.length > 2 ? `${zones.length} zones'` : zones.join(' and ')} ${what}`;
    return [...zonesAt].map(([what, {value, zones}]) => ({value, label: label(zones, what)}));
}

class Timeline {
    static marginPx = {top: labelHeightPx, right: 16};
    static ticksPx = 26;
    static titlePx = 22;

    // `throttled` are the stretches to shade, and `shadedAs` is what the key calls them.
    constructor(parent, [from, to], throttled, shadedAs = 'throttled') {
        this.whole = [from, to > from ? to : from + 1];
        this.throttled = throttled;
        this.axisWidthPx = 84;
        this.panels = [];
        this.time = null;
        this.range = this.whole;
        // The runs, or single lines, that the reader has hidden.
        this.hidden = new Set();
        this.key = throttled.length ?
            [{label: shadedAs, fill: throttledFill}, {label: `${shadedAs} on and off`, fill: partlyThrottledFill}] :
            [];
        this.node = add(parent, 'div', {className: 'timeline'});
        const controls = add(this.node, 'div', {className: 'controls'});
        add(controls, 'button', {onclick: () => this.zoom(this.whole)}, 'Reset zoom');
        addSaveButtons(controls, 'timeline', () => this.sheets());
        add(controls, 'span', {}, 'Drag to zoom.');
        for (const entry of this.key) add(controls, 'span', {}, swatch(entry), entry.label);
        this.clock = add(controls, 'output', {className: 'clock'});
        this.cursor = add(this.node, 'div', {className: 'cursor'});
        this.selection = add(this.node, 'div', {className: 'selection'});
    }

    // `series` have a label, a channel and a colour, and those with one `run` are hidden together. `lines` go to
    // `rules` and `marks` to `rings`.
    addLines(title, unit, series, options) {
        const {name = title, axisTitle = `${title} (${unit})`, lines = [], marks = []} = options;
        const {heightPx = 110, fromZero = false, factor = 1, hasBands = true} = options;
        series = series.filter(each => each.channel?.value.length);
        if (!series.length) return;
        const datasets = series.map(({label, channel, run, tint, dash = [], width = 1.4}) => {
            const signal = new (run ? RunSignal : Signal)(channel, factor);
            const style = {borderColor: tint, backgroundColor: tint, borderDash: dash, borderWidth: width};
            const pointRadius = signal.points.length < 2 ? 3 : 0;
            const owner = run ?? signal;
            return {label, signal, owner, points: signal.points, ...signal.view(...this.whole), ...style, pointRadius};
        });
        const y = axis(axisTitle, {beginAtZero: fromZero, bounds: 'data'});
        y.afterBuildTicks = scale => scale.ticks = roundTicks(scale.min, scale.max, heightPx);
        y.ticks.autoSkip = false;
        // The axis must also hold the bands, and the lines with their labels.
        y.afterDataLimits = scale => {
            const banded = hasBands ? visibleDatasets(scale.chart) : [];
            const edges = banded.flatMap(set => set.band.flatMap(each => [each.low, each.high]));
            const values = [scale.min, scale.max, ...edges, ...lines.map(line => line.value)];
            const [low, high] = [least(values), greatest(values)];
            const room = (high - low) * (lines.length || marks.length ? 0.16 : 0.06);
            Object.assign(scale, {min: low === 0 ? 0 : low - room, max: high + room});
        };
        const plugins = [
            ...hasBands ? [bands] : [], rules(lines), rings(marks), cornerNote(chart => thinningText(chart, hasBands))
        ];
        this.panels.push({name, unit, datasets, y, heightPx, plugins});
    }

    addLanes(described) {
        if (!described.length) return;
        const lanes = new Lanes(described);
        const [letterPx, widestPx] = [7.5, 220];
        const labelsPx = 16 + letterPx * greatest(described.map(lane => lane.device.length));
        this.axisWidthPx = Math.min(Math.max(this.axisWidthPx, Math.round(labelsPx)), widestPx);
        this.panels.push(
            {name: 'Kernels', lanes, datasets: [], y: lanes.axis, heightPx: lanes.heightPx, plugins: lanes.plugins});
    }

    draw() {
        this.node.style.setProperty('--axis-width', `${this.axisWidthPx}px`);
        for (const panel of this.panels) this.drawPanel(panel, panel === this.panels.at(-1));
    }

    // Every panel has its own times under it, so that some are in view wherever the page is scrolled to.
    timeAxis(hasTitle) {
        const x = axis('Time (s)', {min: this.whole[0], max: this.whole[1]});
        x.afterFit = scale => Object.assign(scale, {paddingLeft: 0, paddingRight: Timeline.marginPx.right});
        x.ticks = {includeBounds: false, maxRotation: 0, maxTicksLimit: 12, callback: time => amount(time, 's', 10)};
        x.title.display = hasTitle;
        x.grid.tickLength = 4;
        return x;
    }

    drawPanel(panel, isLast) {
        const legend = add(this.node, 'div', {className: 'legend'});
        const heightPx = Timeline.marginPx.top + panel.heightPx + Timeline.ticksPx + (isLast ? Timeline.titlePx : 0);
        const y = {...panel.y, afterFit: scale => Object.assign(scale, {width: this.axisWidthPx, paddingTop: 0})};
        panel.chart = newChart(this.node, heightPx, panel.name, {
            type: 'line',
            data: {datasets: panel.datasets},
            options: {
                parsing: false,
                events: [],
                layout: {autoPadding: false, padding: Timeline.marginPx},
                scales: {x: this.timeAxis(isLast), y},
                plugins: {legend: {display: false}, tooltip: {enabled: false}}
            },
            plugins: [shading(this.throttled), ...panel.plugins, {id: 'cursor', afterUpdate: () => this.placeCursor()}]
        });
        for (const entry of panel.lanes?.key ?? []) add(legend, 'span', {}, swatch(entry), entry.label);
        panel.readouts =
            panel.lanes ? [add(legend, 'output')] : panel.datasets.map(dataset => this.addLegendEntry(legend, dataset));
        this.follow(panel.chart);
    }

    static keyOf({label, borderColor, borderDash}) {
        return {label, tint: borderColor, dash: borderDash};
    }

    addLegendEntry(legend, dataset) {
        const entry = add(legend, 'button', {title: 'Hide or show'}, swatch(Timeline.keyOf(dataset)), dataset.label);
        entry.onclick = () => {
            if (!this.hidden.delete(dataset.owner)) this.hidden.add(dataset.owner);
            this.hideLines();
        };
        return add(entry, 'output', {className: dataset.signal.isThinned ? 'ranged' : ''});
    }

    hideLines() {
        for (const {chart, datasets, readouts} of this.panels) {
            const changed =
                [...datasets.keys()].filter(i => chart.isDatasetVisible(i) === this.hidden.has(datasets[i].owner));
            for (const i of changed) chart.setDatasetVisibility(i, !readouts[i].parentNode.classList.toggle('off'));
            if (changed.length) chart.update();
        }
    }

    // Takes over the zoom and the hidden runs of the timeline that this one replaces.
    keepViewOf({hidden, range, whole}) {
        this.hidden = hidden;
        this.hideLines();
        if (range !== whole) this.zoom(range);
    }

    sheets() {
        const keyOf = ({chart, lanes}) => lanes?.key ?? visibleDatasets(chart).map(Timeline.keyOf);
        return this.panels.map((panel, i) => ({chart: panel.chart, key: [...keyOf(panel), ...i ? [] : this.key]}));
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

    zoom(range) {
        const [min, max] = this.range = range;
        for (const {chart, datasets} of this.panels) {
            for (const dataset of datasets) Object.assign(dataset, dataset.signal.view(min, max));
            Object.assign(chart.options.scales.x, {min, max});
            chart.update();
        }
    }

    // The cursor stays on its time through a zoom or a change of the window's size.
    placeCursor() {
        if (this.time === null) return;
        const left = this.panels[0].chart.scales.x.getPixelForValue(this.time);
        Object.assign(this.cursor.style, {display: 'block', left: `${left}px`});
    }

    readOut(time) {
        this.time = time;
        this.placeCursor();
        const {min, max} = this.panels[0].chart.scales.x;
        // A pixel is about a thousandth of what is in view.
        this.clock.value = `${time.toFixed(Math.min(Math.max(Math.ceil(3 - Math.log10(max - min)), 0), 12))} s`;
        for (const {lanes, datasets, readouts, unit} of this.panels) {
            if (lanes) readouts[0].value = lanes.textAt(time);
            datasets.forEach(({signal}, i) => {
                const point = signal.at(time);
                const range = point?.low < point?.high ? ` (${number(point.low)} to ${number(point.high)})` : '';
                readouts[i].value = point ? amount(point.y, unit) + range : '';
            });
        }
    }
}
