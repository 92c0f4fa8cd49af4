// Several runs on shared charts, with a line for each.

// Seven colours and five dashes, so that 35 runs differ, and neighbours differ in print too.
const runDashes = [...dashPatterns, [12, 4]];
const runStyle = index => ({tint: colour(index), dash: runDashes[index % runDashes.length]});

const sharedPanelPx = 170;

// The sum of a run's rails, or the board's meter if it has no others; null if a part of it is not known.
function totalPower({trace, result}) {
    const all = channelsOf(trace, 'power').filter(channel => channel.value.length);
    const rails = all.length > 1 ? all.filter(channel => channel.name !== 'board') : all;
    if (!rails.length || result.energy_j === null) return null;
    if (rails.length === 1) return rails[0];
    const signals = rails.map(channel => new Signal(channel));
    const total = {name: 'total', ends_interval: true, time_s: [], value: []};
    // Only where every rail has a value.
    for (const time of distinct(rails.flatMap(channel => channel.time_s)).sort((a, b) => a - b)) {
        const points = signals.map(signal => signal.at(time));
        if (points.includes(null)) continue;
        total.time_s.push(time);
        total.value.push(sum(points.map(point => point.y)));
    }
    // The rails' peaks need not come together, so the sum of their ranges would be no range of the total.
    const asThinned = {least: [...total.value], greatest: [...total.value], losesPeaks: true};
    return signals.some(signal => signal.isThinned) ? {...total, ...asThinned} : total;
}

// How much a channel matters to its run: a sensor by its peak, and any other by the energy of its device.
function prominence({result}, channel) {
    const energyJ = channel.kind === 'temperature' ? null : result.rails?.[deviceOf(channel.name)]?.energy_j;
    return [energyJ ?? 0, peakOf(channel) ?? 0];
}

const moreProminent = run => (a, b) => {
    const [first, second] = [a, b].map(channel => prominence(run, channel));
    return second[0] - first[0] || second[1] - first[1];
};

// What can be drawn of a kind: `options`, each with a `name` and a way to find its channel in a run, and the `first`
// to show. That is the foremost channel that all runs have, or else each run's own foremost. One of the `favoured`
// devices' channels goes first, except among sensors.
function channelChoices(runs, kind, favoured) {
    const ranked = new Map(runs.map(run => [run, channelsOf(run.trace, kind).sort(moreProminent(run))]));
    const holders = [...ranked.values()].filter(channels => channels.length);
    const names = distinct(holders.flat().map(channel => channel.name));
    const options = [...names].sort(ascending).map(name => ({name, find: run => channelNamed(run.trace, kind, name)}));
    const common = names.filter(name => holders.every(channels => channels.some(channel => channel.name === name)));
    const shared = common.find(name => kind !== 'temperature' && favoured.includes(deviceOf(name))) ?? common[0];
    if (names.length < 2) return {options, first: options[0]};
    const ownAs = kind === 'temperature' ? 'hottest' : 'most used';
    const foremost = {name: `${ownAs} of each run`, find: run => ranked.get(run)[0], ownAs};
    const total = {name: 'all rails', find: totalPower};
    const hasTotal = kind === 'power' && runs.some(totalPower);
    const first = hasTotal ? total : options.find(option => option.name === shared) ?? foremost;
    return {options: [...hasTotal ? [total] : [], ...options, foremost], first};
}

// Each trip once. Where the runs' platforms have different trips, it says whose it is.
function sharedTripLines(series) {
    const areAlike = distinct(series.map(({run}) => JSON.stringify(run.trips))).length === 1;
    const owners = new Map();
    for (const {run, channel} of series) {
        for (const {label, value} of tripLines(run.trips, [channel]))
            owners.set(label, {value, names: [...owners.get(label)?.names ?? [], run.label]});
    }
    const whose = names => areAlike ? '' : ` (${names.length > 2 ? counted(names.length, 'run') : names.join(', ')})`;
    return [...owners].map(([label, {value, names}]) => ({value, label: label + whose(names)}));
}

// Returns what the reader must be told of the panel.
function addSharedPanel(timeline, runs, kind, {name, find, ownAs}, hasBands) {
    const {title, unit, ...options} = panelKinds[kind];
    const series = runs.map((run, i) => {
        const channel = find(run);
        return {label: ownAs ? `${run.label}: ${channel?.name}` : run.label, run, channel, ...runStyle(i)};
    });
    const drawn = series.filter(each => each.channel?.value.length);
    const lines = kind === 'temperature' ? sharedTripLines(drawn) : [];
    const axisTitle = [...name === title.toLowerCase() ? [] : [ownAs ?? name], `${title} (${unit})`];
    timeline.addLines(title, unit, drawn, {...options, axisTitle, heightPx: sharedPanelPx, lines, hasBands});
    const lacking = series.filter(each => !drawn.includes(each)).map(each => each.run.label);
    return [
        lacking.length && `not known for ${lacking.join(', ')}`,
        drawn.some(each => each.channel.losesPeaks) && 'a sum of thinned means, so only single rails show their peaks'
    ].filter(Boolean)
        .map(remark => `${title}, ${name}: ${remark}.`);
}

// Each of `runs` has a `label`, a `result`, a `trace` and its platform's `trips`.
function drawSharedCharts(parent, runs, favoured = []) {
    for (const run of runs) addDevicesOf(run.trace);
    heading(parent, 'Over time', 'Each run starts at 0 s. Click a run in a legend to hide it in every chart.');
    const controls = add(parent, 'div', {className: 'controls'});
    const box = add(parent, 'div');
    const kinds = Object.keys(panelKinds)
                      .map(kind => ({kind, ...channelChoices(runs, kind, favoured)}))
                      .filter(each => each.first);
    let timeline = null;
    const show = () => {
        const [earlier, hasBands] = [timeline, ranges.value === 'shown'];
        for (const {chart} of earlier?.panels ?? []) chart.destroy();
        box.replaceChildren();
        timeline = new Timeline(box, extentOf(...runs.map(run => run.trace)), []);
        const frameTimes = (run, i) => ({
            label: run.label,
            run,
            channel: run.frames && channelNamed(run.frames.series, 'counter', 'frame'),
            ...runStyle(i)
        });
        timeline.addLines(
            'Frame', 'ms', runs.map(frameTimes), {fromZero: true, factor: 1000, heightPx: sharedPanelPx, hasBands});
        const remarks = kinds.flatMap(({kind, options, select}) => {
            const option = options[select.selectedIndex];
            return option ? addSharedPanel(timeline, runs, kind, option, hasBands) : [];
        });
        timeline.draw();
        if (earlier) timeline.keepViewOf(earlier);
        for (const remark of remarks) note(box, remark);
    };
    for (const each of kinds) {
        const names = [...each.options.map(option => option.name), 'no chart'];
        each.select = chooser(controls, panelKinds[each.kind].title, names, each.first.name, show);
    }
    // The bands of more than two runs cover the lines.
    const ranges = chooser(controls, 'Ranges', ['shown', 'hidden'], runs.length > 2 ? 'hidden' : 'shown', show);
    show();
}
