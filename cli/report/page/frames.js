// The frames of a recorded graphics program.

const inMs = seconds => times(seconds, 1000);

function addFramePanels(timeline, {series, slow, slow_from_s: slowFromS}) {
    const mostMarks = 8;
    const linesOf = (...names) =>
        names.map((label, i) => ({label, channel: channelNamed(series, 'counter', label), tint: colour(i)}));
    const marks = slow.slice(0, mostMarks).map(({end_s: endS, time_s: timeS, stalls}, i) => ({
                                                   x: endS - timeS / 2,
                                                   y: inMs(timeS),
                                                   label: i > 0                                    ? '' :
                                                       stalls[0]?.time_s > (timeS - slowFromS) / 2 ? stalls[0].name :
                                                                                                     'slowest'
                                               }));
    const lines = slow.length ? [{value: inMs(slowFromS), label: 'slow'}] : [];
    timeline.addLines(
        'Frame', 'ms', linesOf('frame', 'CPU', 'GPU'), {fromZero: true, factor: 1000, heightPx: 150, marks, lines});
    timeline.addLines('Calls', 'a frame', linesOf('calls'), {fromZero: true, heightPx: 90});
    timeline.addLines('Energy', 'mJ a frame', linesOf('energy'), {fromZero: true, factor: 1000});
}

function frameFigures({frames}) {
    if (!frames) return [];
    return [
        ['Frames', String(frames.count), perSecond(frames.rate_hz)],
        ['Slow frames', String(frames.slow_count), `over ${amount(inMs(frames.slow_from_s), 'ms', 3)}`],
        ...isNumber(frames.energy_j) ? [['Energy a frame', amount(inMs(frames.energy_j), 'mJ', 3)]] : []
    ];
}

function drawFrames(parent, {count, slow, slow_count: slowCount, calls, gpu_timing: timing}) {
    note(parent, `The GPU was timed by ${timing}. The first frame holds the loading, and is left out.`);
    const stallsOf = row => row.stalls.map(call => `${call.name} ${amount(inMs(call.time_s), 'ms', 3)}`).join(', ');
    const columns = [
        ['Frame', row => row.number], ['Ends at (s)', row => row.end_s], ['Time (ms)', row => inMs(row.time_s)],
        ['CPU (ms)', row => inMs(row.cpu_s)], ['GPU (ms)', row => inMs(row.gpu_s)],
        ['Calls that stalled', row => stallsOf(row) || 'none']
    ];
    if (slow.length)
        heading(
            parent, 'Slow frames', slowCount > slow.length ? `The slowest ${slow.length} of ${slowCount}.` : undefined);
    table(parent, columns, slow);
    heading(parent, 'Calls');
    const rows = Object.entries(calls).sort((a, b) => b[1] - a[1]);
    table(parent, [['Function', row => row[0]], ['Calls', row => row[1]], ['A frame', row => row[1] / count]], rows);
}
