// A run, and a comparison of two.

const requestedSuffix = '.requested';
const channelsOf = (trace, kind) =>
    trace.channels.filter(channel => channel.kind === kind && !channel.name.endsWith(requestedSuffix));
const channelNamed = (trace, kind, name) =>
    trace.channels.find(channel => channel.kind === kind && channel.name === name);

// Kind, title, unit, and options for Timeline.addLines.
const panelKinds = [
    ['frequency', 'Clock', 'MHz', {fromZero: true}], ['power', 'Power', 'W', {fromZero: true}],
    ['temperature', 'Temperature', '°C', {heightPx: 170}],
    ['bandwidth', 'DRAM', 'GB/s', {fromZero: true, factor: 1e-9, heightPx: 110}],
    ['utilization', 'Busy', '%', {fromZero: true, factor: 100, heightPx: 110}],
    ['counter', 'Counters', 'M/s', {fromZero: true, factor: 1e-6}], ['voltage', 'Voltage', 'V', {heightPx: 110}]
];

function extentOf(...traces) {
    const ends = traces.flatMap(
        trace =>
            [...trace.channels.flatMap(
                 channel => channel.time_s.length ? [channel.time_s[0], channel.time_s.at(-1)] : []),
             ...trace.lanes.flatMap(lane => lane.spans.flatMap(span => span.slice(0, 2)))]);
    return ends.length ? [least(ends), greatest(ends)] : [0, 1];
}

// Where a clock runs under what was asked for: by a simulated governor, or by a capture's setting.
function throttledStretches(trace, setMhz = {}) {
    const stretches = [];
    for (const {name, time_s: timeS, value} of channelsOf(trace, 'frequency')) {
        const asked = channelNamed(trace, 'frequency', name + requestedSuffix);
        const requests = asked?.time_s.map((x, i) => ({x, y: asked.value[i]})) ?? [{x: 0, y: setMhz[name] ?? 0}];
        for (let i = 0; i + 1 < value.length; ++i) {
            if (!(value[i] < requests[Math.max(indexAt(requests, timeS[i]), 0)].y - 1)) continue;
            if (stretches.at(-1)?.[1] === timeS[i])
                stretches.at(-1)[1] = timeS[i + 1];
            else
                stretches.push([timeS[i], timeS[i + 1]]);
        }
    }
    return stretches.sort((a, b) => a[0] - b[0]);
}

// The trips that were reached, and the next one.
function tripLines(trips = [], channels) {
    const peak = greatest(channels.map(channel => greatest(channel.value)));
    const sorted = [...trips].sort((a, b) => a.temperature_c - b.temperature_c);
    const next = sorted.find(trip => trip.temperature_c > peak);
    const shown = sorted.filter(trip => trip.temperature_c <= peak);
    if (next && !shown.length) shown.push(next);
    return shown.filter((trip, i) => trip.temperature_c !== shown[i - 1]?.temperature_c)
        .map(trip => ({value: trip.temperature_c, label: `${trip.zone} trip, ${trip.temperature_c} °C`}));
}

function thinningNote(...traces) {
    const isThinned = traces.some(trace => trace.channels.some(channel => channel.samples > channel.value.length));
    return isThinned ? 'Long channels are thinned; each stretch keeps its least and its greatest sample.' : '';
}

function trustNote(parent, trust) {
    if (!trust) return;
    const outside = trust.outside.map(each => each.text ?? each.key);
    if (trust.assumed.length)
        add(parent, 'p', {className: 'note', title: trust.assumed.join('\n')},
            `Rests on ${trust.assumed.length} assumed numbers.`);
    if (outside.length) add(parent, 'p', {className: 'note'}, `Outside the calibrated range: ${outside.join('; ')}.`);
}

function drawTrace(parent, {trace, trips, set_mhz: setMhz}) {
    const timeline = new Timeline(parent, extentOf(trace), throttledStretches(trace, setMhz));
    // A device keeps its colour from panel to panel.
    const devices = [
        ...new Set(['frequency', 'power'].flatMap(kind => channelsOf(trace, kind).map(channel => channel.name)))
    ].sort();
    timeline.addLanes(trace.lanes);
    for (const [kind, title, unit, options] of panelKinds) {
        const channels = channelsOf(trace, kind);
        const isPerDevice = channels.every(channel => devices.includes(channel.name));
        const series = channels.map((channel, i) => {
            const index = isPerDevice ? devices.indexOf(channel.name) : i;
            return {label: channel.name, channel, tint: colour(index), dash: dashes(index)};
        });
        timeline.addLines(
            title, unit, series, {...options, lines: kind === 'temperature' ? tripLines(trips, channels) : []});
    }
    timeline.draw();
    add(parent, 'p', {className: 'note'}, thinningNote(trace));
}

function drawRun(parent, part) {
    const result = part.result;
    const sensors = named(result.sensors);
    const energyJ = result.energy_j ?? result.rails?.board?.energy_j;
    add(parent, 'h1', {}, result.workload ? `${result.workload} on ${result.platform}` : part.name);
    add(parent, 'p', {className: 'note'}, part.origin === 'measured' ? 'Measured.' : 'Simulated.');
    figures(parent, [
        ['Time', amount(result.time_s, 's')], ['Energy', amount(energyJ, 'J')],
        ['Mean power', amount(energyJ / result.time_s, 'W', 3)],
        ['Peak', amount(greatest(sensors.map(sensor => sensor.peak_c)), '°C', 3)],
        ['Throttled', amount(greatest(named(result.devices).map(device => device.throttled_s)), 's', 3)]
    ]);
    if (result.limit) add(parent, 'p', {className: 'limit'}, element('b', {}, 'Limit: '), result.limit.text);
    if (part.trace) drawTrace(parent, part);
    if (result.devices) heading(parent, 'Devices');
    table(
        parent,
        [
            ['Device', row => row.name], ['Share (%)', row => times(row.share, 100)],
            ['Mean clock (MHz)', row => row.mean_frequency_mhz], ['Energy (J)', row => row.energy_j],
            ['Busy (s)', row => row.busy_s], ['Throttled (s)', row => row.throttled_s],
            ['Contention (s)', row => row.contention_s], ['Waiting (s)', row => row.waiting_s]
        ],
        named(result.devices));
    table(
        parent,
        [
            ['Application', row => row.name], ['Frames', row => row.frames], ['Missed', row => row.missed_deadlines],
            ['Median (s)', row => row.latency_s?.p50], ['99 % (s)', row => row.latency_s?.p99],
            ['Frames a second', row => row.throughput_hz]
        ],
        named(result.applications));
    trustNote(parent, result.trust);
}

// Each channel that was compared, overlaid, and then each kind's residuals. `before` is an earlier twin's trace.
function drawOverlay(parent, {measured, simulated, residual, before}, trips) {
    const timeline = new Timeline(parent, extentOf(measured, simulated), throttledStretches(simulated));
    const lanes = (trace, side) => trace.lanes.map(lane => ({...lane, device: `${lane.device} ${side}`}));
    timeline.addLanes(
        [...lanes(measured, 'board'), ...lanes(simulated, 'twin')].sort((a, b) => ascending(a.device, b.device)));
    for (const kind of ['temperature', 'frequency', 'power']) {
        const [, title, unit, options] = panelKinds.find(each => each[0] === kind);
        // A clock that is right throughout needs no picture.
        const residuals = channelsOf(residual, kind)
                              .filter(channel => kind !== 'frequency' || channel.value.some(value => value !== 0));
        for (const {name} of residuals) {
            const sides = [
                [before, 'before the fit', colour(5), 1], [measured, 'measured', ink, 1.2],
                [simulated, 'twin', colour(1), 1.4]
            ];
            const series =
                sides.reverse()
                    .map(
                        ([trace, side, tint, width]) => (
                            {label: `${name} ${side}`, channel: trace && channelNamed(trace, kind, name), tint, width}))
                    .filter(each => each.channel);
            const lines = kind === 'temperature' ? tripLines(trips, series.map(each => each.channel)) : [];
            const peak = greatest(series.map(each => greatest(each.channel.value)));
            timeline.addLines(
                name, unit, series, {...options, heightPx: 120, lines: lines.filter(line => line.value < peak + 5)});
        }
        timeline.addLines(
            'Residual', kind === 'temperature' ? 'K' : unit,
            residuals.map((channel, i) => ({
                              label: `${channel.name} ${title.toLowerCase()}, twin − measured`,
                              channel,
                              tint: colour(i),
                              dash: dashes(i),
                              width: 1
                          })),
            {heightPx: 120, lines: [], fromZero: true});
    }
    timeline.draw();
    add(parent, 'p', {className: 'note'}, thinningNote(measured, simulated));
}

function drawComparison(parent, part) {
    const result = part.result;
    const [sensors, rails, clocks] = [result.sensors, result.rails, result.clocks].map(named);
    add(parent, 'h1', {}, `Measured and simulated: ${withoutFolders(part.name)}`);
    if (result.drive)
        add(parent, 'p', {className: 'note'},
            `The twin is driven by the log's ${result.drive}, in air at ${amount(result.ambient_c, '°C', 3)}.`);
    figures(parent, [
        ['Time error', percent(result.time?.error)],
        ['Temperature RMSE', amount(mean(sensors.map(sensor => sensor.rmse_c)), 'K', 2)],
        ['Worst sample', amount(greatest(sensors.map(sensor => sensor.max_c)), 'K', 2)],
        ['Energy error, worst rail', percent(greatest(rails.map(rail => Math.abs(rail.energy_error))))],
        ['Clock error, worst', percent(greatest(clocks.map(clock => clock.mape)))]
    ]);
    if (part.traces) drawOverlay(parent, part.traces, part.trips);
    heading(parent, 'Errors');
    const means = (suffix, unit) => [
        [`Measured mean (${unit})`, row => row[`measured_mean_${suffix}`]],
        [`Twin's mean (${unit})`, row => row[`simulated_mean_${suffix}`]]];
    table(
        parent,
        [
            ['Sensor', row => row.name], ...means('c', '°C'), ['RMSE (K)', row => row.rmse_c],
            ['Worst (K)', row => row.max_c]
        ],
        sensors);
    table(
        parent,
        [
            ['Rail', row => row.name], ...means('w', 'W'), ['Mean error (%)', row => 100 * row.mape],
            ['Energy error (%)', row => 100 * row.energy_error]
        ],
        rails);
    table(
        parent, [['Clock', row => row.name], ...means('mhz', 'MHz'), ['Mean error (%)', row => 100 * row.mape]],
        clocks);
}
