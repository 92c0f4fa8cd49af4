// A measured run against the twin's.

// For each kind of channel: where a comparison's JSON has its scores, and the unit and key of its errors.
const comparedKinds = {
    temperature: {scores: 'sensors', errorUnit: 'K', worstKey: 'worst_k'},
    frequency: {scores: 'clocks', errorUnit: 'MHz', worstKey: 'worst_mhz'},
    power: {scores: 'rails', errorUnit: 'W', worstKey: 'worst_w'}
};

// The sample of a kind that is furthest from the log, as a mark for its chart; null if there is none or no error.
function furthestOf(result, kind) {
    const {scores, errorUnit, worstKey} = comparedKinds[kind];
    const worst = lowest(named(result[scores]), score => times(magnitude(score[worstKey]), -1));
    if (!withoutRounding(worst?.[worstKey])) return null;
    const [x, y] = [worst.worst_at_s, worst[worstKey]];
    const where = `${worst.name} at ${amount(x, 's', 5)}`;
    return {x, y, where, label: `furthest: ${y > 0 ? '+' : ''}${amount(y, errorUnit, 2)}, ${where}`};
}

// Each channel that was compared, overlaid, and then each kind's residuals. `before` is an earlier twin's trace.
function drawOverlay(parent, {measured, simulated, residual, before}, trips = [], result = {}) {
    const timeline =
        new Timeline(parent, extentOf(measured, simulated), throttledStretches(simulated), 'twin throttled');
    const lanes = (trace, side) => trace.lanes.map(lane => ({...lane, device: `${lane.device} ${side}`}));
    timeline.addLanes(
        [...lanes(measured, 'board'), ...lanes(simulated, 'twin')].sort((a, b) => ascending(a.device, b.device)));
    addDevicesOf(residual);
    const sides = [
        {trace: simulated, side: 'twin', tint: colour(1)}, {trace: measured, side: 'measured', tint: ink, width: 1.2},
        {trace: before, side: 'before the fit', tint: colour(5), width: 1}
    ].filter(each => each.trace);
    for (const [kind, {errorUnit}] of Object.entries(comparedKinds)) {
        const {title, unit, fromZero} = panelKinds[kind];
        // A clock that is right throughout needs no picture.
        const differs = channel => [...channel.least ?? [], ...channel.greatest ?? channel.value].some(Boolean);
        const residuals = channelsOf(residual, kind).filter(channel => kind !== 'frequency' || differs(channel));
        for (const {name} of residuals) {
            const seriesOf = ({trace, side, ...style}) =>
                ({label: `${name} ${side}`, channel: channelNamed(trace, kind, name), ...style});
            const series = sides.map(seriesOf).filter(each => each.channel);
            const lines = kind === 'temperature' ? tripLines(trips, series.map(each => each.channel)) : [];
            timeline.addLines(title, unit, series, {name, fromZero, lines});
        }
        const styles = lineStyles(residuals.map(channel => channel.name));
        const labelOf = channel => `${channel.name} ${title.toLowerCase()}, twin − measured`;
        const series = residuals.map((channel, i) => ({label: labelOf(channel), channel, ...styles[i], width: 1}));
        const marks = [furthestOf(result, kind)].filter(Boolean);
        timeline.addLines('Residual', errorUnit, series, {fromZero: true, marks});
    }
    timeline.draw();
}

const worstRail = result => lowest(named(result.rails), rail => times(magnitude(rail.energy_error), -1));

function comparisonFigures(result) {
    const [sensors, clocks] = [result.sensors, result.clocks].map(named);
    const time = result.time ?? {};
    const rail = worstRail(result);
    const clock = lowest(clocks, each => times(each.mape, -1));
    const furthest = (label, kind) => {
        const mark = furthestOf(result, kind);
        return [label, amount(magnitude(mark?.y), comparedKinds[kind].errorUnit, 2), mark?.where];
    };
    return [
        ['Time error', percent(time.error), `${amount(time.simulated_s, 's')} against ${amount(time.measured_s, 's')}`],
        [
            'Temperature RMSE', amount(mean(sensors.map(sensor => sensor.rmse_c)), 'K', 2),
            sensors.length > 1 && `mean of ${sensors.length} sensors`
        ],
        [
            'Worst sample', amount(greatest(sensors.map(sensor => sensor.max_c)), 'K', 2),
            furthestOf(result, 'temperature')?.where
        ],
        ['Energy error, worst rail', percent(rail?.energy_error), rail?.name], furthest('Worst power sample', 'power'),
        ['Clock error, worst', percent(clock?.mape), clock?.name]
    ];
}

function drawErrors(parent, result) {
    const drawKind = (kind, noun, suffix, errors) => {
        const {scores, errorUnit, worstKey} = comparedKinds[kind];
        const unit = panelKinds[kind].unit;
        const columns = [
            [noun, row => row.name], [`Measured mean (${unit})`, row => row[`measured_mean_${suffix}`]],
            [`Twin's mean (${unit})`, row => row[`simulated_mean_${suffix}`]], ...errors,
            [`Worst (${errorUnit})`, row => withoutRounding(row[worstKey] ?? row.max_c)],
            ['At (s)', row => withoutRounding(row[worstKey]) ? row.worst_at_s : null]
        ];
        table(parent, filledColumns(columns, named(result[scores])), named(result[scores]));
    };
    heading(parent, 'Errors', 'An error is positive where the twin is over the log.');
    drawKind('temperature', 'Sensor', 'c', [['RMSE (K)', row => withoutRounding(row.rmse_c)]]);
    drawKind(
        'power', 'Rail', 'w',
        [['Mean error (%)', row => inPercent(row.mape)], ['Energy error (%)', row => inPercent(row.energy_error)]]);
    drawKind('frequency', 'Clock', 'mhz', [['Mean error (%)', row => inPercent(row.mape)]]);
}

function drawComparison(parent, part) {
    const result = part.result;
    add(parent, 'h1', {}, `Measured and simulated: ${withoutFolders(part.name)}`);
    if (result.drive)
        note(
            parent, `The twin is driven by the log's ${result.drive}, in air at ${amount(result.ambient_c, '°C', 3)}.`);
    if (result.was_fitted) warning(parent, 'The twin was fitted to this log,', 'so this is no prediction.');
    if (!isFinished(result)) {
        warning(
            parent, `The twin stopped before the log's end (${result.status}).`,
            'The errors cover only the time until then.');
    }
    figures(parent, comparisonFigures(result));
    if (part.traces) drawOverlay(parent, part.traces, part.trips, result);
    drawErrors(parent, result);
}
