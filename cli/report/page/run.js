// One run, simulated or measured.

const panelKinds = {
    frequency: {title: 'Clock', unit: 'MHz', fromZero: true},
    power: {title: 'Power', unit: 'W', fromZero: true},
    temperature: {title: 'Temperature', unit: '°C', heightPx: 140},
    bandwidth: {title: 'DRAM', unit: 'GB/s', fromZero: true, factor: 1e-9, heightPx: 90},
    utilization: {title: 'Busy', unit: '%', fromZero: true, factor: 100, heightPx: 90},
    counter: {title: 'Counters', unit: 'M/s', fromZero: true, factor: 1e-6},
    voltage: {title: 'Voltage', unit: 'V', heightPx: 90}
};

function addDevicesOf(trace) {
    for (const kind of ['frequency', 'power']) addDevices(channelsOf(trace, kind).map(channel => channel.name));
}

function drawTrace(parent, {trace, trips, frames, set_mhz: setMhz}) {
    const timeline = new Timeline(parent, extentOf(trace), throttledStretches(trace, setMhz));
    addDevicesOf(trace);
    if (frames) addFramePanels(timeline, frames);
    timeline.addLanes(trace.lanes);
    for (const [kind, {title, unit, ...options}] of Object.entries(panelKinds)) {
        const channels = channelsOf(trace, kind);
        const styles = lineStyles(channels.map(channel => channel.name));
        const series = channels.map((channel, i) => ({label: channel.name, channel, ...styles[i]}));
        const lines = kind === 'temperature' ? tripLines(trips, channels) : [];
        timeline.addLines(title, unit, series, {...options, lines});
    }
    timeline.draw();
}

// The figures on throttling. A stored trace has no account of it, so there they come from its samples.
function throttlingFigures({result, trace, set_mhz: setMhz}) {
    const both =
        (totalS, first,
         remark) => [['Throttled', amount(withoutRounding(totalS), 's', 3), remark], ['First throttled', first]];
    if (result.throttle) {
        if (!isNumber(result.throttle.first_s)) return [['Throttled', 'never']];
        const totalS = greatest(named(result.devices).map(device => device.throttled_s));
        return both(totalS, `at ${amount(result.throttle.first_s, 's', 3)}`, counted(result.throttle.count, 'time'));
    }
    const clocks = trace ? throttlingByClock(trace, setMhz) : [];
    const first = lowest(clocks.flat(), stretch => stretch.from);
    if (!first) return clocks.length ? [['Throttled', 'in no sample']] : [];
    const lengthOf = stretches => sum(stretches.map(({from, to}) => to - from));
    const totalS = clocks.flat().some(stretch => stretch.isPartial) ? null : greatest(clocks.map(lengthOf));
    return both(totalS, `${first.isPartial ? 'after' : 'at'} ${amount(first.from, 's', 3)}`);
}

// A log's rails may cover different times, and one sample gives no energy.
function railsOf({result, trace}) {
    return named(result.rails).map(({name, energy_j: energyJ}) => {
        const timeS = result.status ? null : trace && channelNamed(trace, 'power', name)?.time_s;
        const lengthS = timeS ? timeS.at(-1) - timeS[0] : result.time_s;
        return {name, lengthS, energyJ: lengthS > 0 ? energyJ : null, meanW: ratio(energyJ, lengthS)};
    });
}

const railsTotal = (rails, key) => rails.every(rail => isNumber(rail[key])) ? sum(rails.map(rail => rail[key])) : null;
const railsText = rails => rails.length > 4 ? counted(rails.length, 'rail') : rails.map(rail => rail.name).join(', ');
const hottestOf = result => lowest(named(result.sensors), sensor => times(sensor.peak_c, -1));

function energyFigures(part) {
    const rails = railsOf(part);
    const pair = (some, remark) => {
        const total = key => railsTotal(some, key);
        return [
            ['Energy', amount(total('energyJ'), 'J'), remark], ['Mean power', amount(total('meanW'), 'W', 3), remark]
        ];
    };
    const inner = rails.filter(rail => rail.name !== 'board');
    return [...pair(inner, railsText(inner)), ...pair(rails.filter(rail => rail.name === 'board'), 'the whole board')];
}

const stoppedS = result => result.stopped_s ?? result.time_s;

const perSecond = rateHz => isNumber(rateHz) ? `${number(rateHz)} a second` : 'not known';

const sustainedFigures = ({sustained}) =>
    sustained ? [['Sustained', perSecond(sustained.last_hz), `${perSecond(sustained.first_hz)} at first`]] : [];

function runFigures(part) {
    const result = part.result;
    const hottest = hottestOf(result);
    const [time, energy, peak] = costFigures({...result, peak_c: hottest?.peak_c}, result.uncertainty);
    peak.push(hottest?.name);
    if (!isFinished(result)) {
        if (!(stoppedS(result) > 0)) return [['Stopped', 'at the start']];
        return [['Stopped', `at ${amount(stoppedS(result), 's')}`], ['Peak until then', peak[1]]];
    }
    const power = result.status ? [energy, ['Mean power', amount(result.mean_power_w, 'W', 3)]] : energyFigures(part);
    return [time, ...frameFigures(part), ...sustainedFigures(result), ...power, peak, ...throttlingFigures(part)];
}

function drawDevices(parent, result) {
    const devices = named(result.devices);
    const seconds = key => row => withoutRounding(row[key]);
    const ofProcessors = valueOf => row => row.kind === 'memory' ? null : valueOf(row);
    const columns = [
        ['Device', row => row.name], ['Share (%)', ofProcessors(row => times(row.share, 100))],
        ['Mean clock (MHz)', row => row.mean_frequency_mhz], ['Energy (J)', row => row.energy_j],
        ['Busy (s)', seconds('busy_s')], ['Throttled (s)', seconds('throttled_s')],
        ['Contention (s)', ofProcessors(seconds('contention_s'))], ['Waiting (s)', ofProcessors(seconds('waiting_s'))]
    ];
    if (devices.length) heading(parent, isFinished(result) ? 'Devices' : 'Devices, until the run stopped');
    table(parent, filledColumns(columns, devices), devices);
}

// The columns of a setting whose workload has frames.
const frameColumns =
    [['Latency, 99 % (s)', row => row.latency_p99_s], ['Missed deadlines', row => row.missed_deadlines]];

const missesText = ({missed_deadlines: missed}) => missed > 0 ? `misses ${counted(missed, 'deadline')}` : '';

const sustainedColumn = ['Sustained (1/s)', row => row.sustained?.last_hz ?? row.sustained_last_hz];

function drawApplications(parent, result) {
    const applications = named(result.applications);
    const ofFrames = valueOf => row => row.frames > 0 ? valueOf(row) : null;
    const columns = [
        ['Application', row => row.name], ['Frames', row => row.frames],
        ['Frames a second', ofFrames(row => row.throughput_hz)], ...result.sustained ? [sustainedColumn] : [],
        ['Median (s)', ofFrames(row => row.latency_s.p50)], ['99 % (s)', ofFrames(row => row.latency_s.p99)],
        ['Longest (s)', ofFrames(row => row.latency_s.max)], ['Deadline (s)', row => row.deadline_s],
        ['Missed', ofFrames(row => isNumber(row.deadline_s) ? row.missed_deadlines : null)]
    ];
    if (applications.length)
        heading(parent, isFinished(result) ? 'Applications' : 'Applications, until the run stopped');
    table(parent, columns, applications, {isMarked: row => row.missed_deadlines > 0});
}

function drawPrograms(parent, result) {
    const programs = named(result.programs);
    const columns = [
        ['Program', row => row.name], ['Threads', row => row.threads.length], ['Time (s)', row => row.time_s],
        sustainedColumn, ...named(result.devices).map(({name}) => [`On ${name} (s)`, row => row.running_s[name]]),
        ['Waiting for a core (s)', row => withoutRounding(row.waiting_s)], ['Migrations', row => row.migrations]
    ];
    if (programs.length) heading(parent, 'Programs', `Placed by ${result.cpu_scheduler}.`);
    table(parent, filledColumns(columns, programs), programs);
}

function drawLayers(parent, result) {
    if (!result.layers) return;
    const lacks = row =>
        Object.entries(row.unsupported).map(([name, missing]) => `${name} lacks ${missing}`).join(', ');
    const columns = [
        ['Layer', row => row.name], ['Operator', row => row.op],
        ...named(result.devices).map(({name}) => [`On ${name} (%)`, row => times(row.shares[name], 100)]),
        ['Time (ms)', row => times(row.time_s, 1000)], ['Note', row => lacks(row) || null]
    ];
    heading(parent, 'Layers');
    table(parent, filledColumns(columns, result.layers), result.layers);
}

// What a reader of the headline figures must know of a simulated run.
function warnOfRun(parent, result) {
    if (result.unknown_power)
        warning(parent, `The platform has no power model for ${result.unknown_power.join(', ')}.`);
    for (const {text} of result.exceeded_limits ?? []) warning(parent, 'Too hot:', text);
    for (const {name, missed_deadlines: missed, frames} of named(result.applications)) {
        if (missed > 0) warning(parent, `${name} missed ${missed} of ${frames} deadlines.`);
    }
}

function drawRun(parent, part) {
    const result = part.result;
    add(parent, 'h1', {}, result.workload ? `${result.workload} on ${result.platform}` : part.name);
    note(parent, part.origin === 'measured' ? 'Measured.' : basisText(result.trust));
    noteExcursions(parent, result.trust);
    if (!isFinished(result)) warning(parent, 'The run did not finish:', result.limit?.text ?? result.status);
    figures(parent, runFigures(part));
    warnOfRun(parent, result);
    if (isFinished(result) && result.limit) callout(parent, 'Limit:', result.limit.text);
    // A run that stopped as it began has nothing more to show.
    if (isFinished(result) || stoppedS(result) > 0) {
        if (part.trace) drawTrace(parent, part);
        if (part.frames) drawFrames(parent, part.frames);
        drawDevices(parent, result);
        drawLayers(parent, result);
        drawApplications(parent, result);
        drawPrograms(parent, result);
    }
    if (!result.status) {
        const columns = [
            ['Rail', row => row.name], ['Energy (J)', row => row.energyJ], ['Mean power (W)', row => row.meanW],
            ['Over (s)', row => row.lengthS]
        ];
        table(parent, columns, railsOf(part));
    }
    drawTrust(parent, result);
}
