// The page of `report --overlay`.

// A log may count its time from the board's start. What comes before 0 s, such as an idle lead-in, stays there.
function startAtZero({trace, frames}) {
    const lateS = Math.max(extentOf(trace)[0], 0);
    for (const channel of [...trace.channels, ...frames?.series.channels ?? []])
        channel.time_s = channel.time_s.map(time => time - lateS);
}

function overlaidRow(run) {
    const rails = railsOf(run);
    const inner = rails.length > 1 ? rails.filter(rail => rail.name !== 'board') : rails;
    const throttled = throttlingFigures(run).find(([, text]) => text !== '–');
    return {
        ...run,
        hottest: hottestOf(run.result),
        energyJ: railsTotal(inner, 'energyJ'),
        meanW: railsTotal(inner, 'meanW'),
        rails: railsText(inner),
        throttled: throttled?.[0] === 'Throttled' ? throttled[1] : throttled && `first ${throttled[1]}`
    };
}

function drawOverlaidRuns(parent, {runs}) {
    runs.forEach(startAtZero);
    add(parent, 'h1', {}, runs.length > 4 ? counted(runs.length, 'run') : runs.map(run => run.label).join(', '));
    for (const {label, result} of runs) {
        for (const [name, text] of Object.entries(result.caveats ?? {})) warning(parent, `${label}: [${name}]`, text);
        if (result.unknown_power)
            warning(parent, `${label}:`, `the platform has no power model for ${result.unknown_power.join(', ')}.`);
    }
    const rows = runs.map(overlaidRow);
    const columns = [
        ['Run', row => row.label], ['Origin', row => row.origin], ['Time (s)', row => row.result.time_s],
        ['Energy (J)', row => row.energyJ], ['Mean power (W)', row => row.meanW], ['Of', row => row.rails],
        ['Peak (°C)', row => row.hottest?.peak_c], ['At', row => row.hottest?.name],
        ['Throttled', row => row.throttled], ['Frames a second', row => row.frames?.rate_hz], ['File', row => row.name]
    ];
    table(parent, filledColumns(columns, rows), rows, {firstRows: Infinity});
    drawSharedCharts(parent, runs);
}
