// One scenario under several governors.

// A run's costs. With a duration, all runs last as long, so the time and the energy are those of an iteration.
function governorRow(run, index) {
    if (!isFinished(run)) return {...run, index, costs: {}, remark: `did not finish: ${run.limit?.text ?? run.status}`};
    const iterations = run.sustained ? times(run.sustained.mean_hz, run.time_s) : 1;
    const [time, energy] = [run.time_s, run.energy_j].map(total => ratio(total, iterations));
    const costs = {
        time,
        energy,
        edp: times(time, energy),
        sustained: ratio(1, run.sustained?.last_hz),
        latency: run.latency_p99_s
    };
    const remark = (run.exceeded_limits ?? []).map(limit => limit.text).join('; ');
    return {...run, index, costs, remark, throttledS: greatest(named(run.devices).map(device => device.throttled_s))};
}

const isFaulty = row => Boolean(row.remark) || row.missed_deadlines > 0;

function governorFigures(best, rows) {
    // Runs that all keep a rate differ only by where the duration cuts them off.
    const sameRate = 1e-3;
    const titles = {
        sustained: 'Highest sustained rate',
        time: 'Fastest',
        energy: 'Least energy',
        edp: 'Least energy × time',
        latency: 'Least latency'
    };
    return Object.entries(titles).filter(([objective]) => objective in best).map(([objective, title]) => {
        const winner = rows.find(row => row.name === best[objective]);
        if (!winner) return [title, 'not known'];
        const isLevel = row =>
            (magnitude(relativeError(row.costs[objective], winner.costs[objective])) ?? 1) < sameRate;
        return [title, winner.sustained && rows.filter(isLevel).length > 1 ? 'a tie' : winner.name];
    });
}

function drawGovernorTable(parent, rows, devices, each) {
    const change = key => row => row.index ? inPercent(relativeError(row.costs[key], rows[0].costs[key])) : null;
    const tenths = ifKnown(value => (Math.round(10 * value) / 10).toFixed(1));
    const changeColumn = (title, key) => [`${title} change (%)`, change(key), row => tenths(change(key)(row))];
    const ifFinished = ([title, valueOf, ...text]) => [title, row => isFinished(row) ? valueOf(row) : null, ...text];
    const figureColumns = [
        sustainedColumn, [`Time${each} (s)`, row => row.costs.time], changeColumn('Time', 'time'),
        [`Energy${each} (J)`, row => row.costs.energy], changeColumn('Energy', 'energy'),
        ['Peak (°C)', row => row.peak_c], ['Throttled (s)', row => withoutRounding(row.throttledS)], ...frameColumns,
        ...devices.map(name => [`${name} (MHz)`, row => row.devices[name].mean_frequency_mhz])
    ];
    const columns = [
        [rows[0].governor ? 'Governor' : 'Scheduler', row => row.name], ...figureColumns.map(ifFinished),
        ['Remarks', row => row.remark]
    ];
    table(parent, filledColumns(columns, rows), rows, {isMarked: isFaulty, firstRows: Infinity});
    note(parent, `Changes are from ${rows[0].name}. Clocks are means.`);
}

function drawGovernorCosts(parent, rows, each) {
    const known = rows.filter(({costs}) => isNumber(costs.time) && isNumber(costs.energy));
    if (!known.length) return;
    const shapes = ['circle', 'triangle', 'rect', 'rectRot'];
    const datasets = known.map(row => {
        const {name, index, costs: {time: x, energy: y}} = row;
        const point = {x, y, label: `${name}: ${amount(x, 's')}, ${amount(y, 'J')}`};
        const style = {pointStyle: shapes[index % shapes.length], pointRadius: 6, borderWidth: 1.5};
        if (isFaulty(row)) style.backgroundColor = 'transparent';
        return markers(name, [point], colour(index), style);
    });
    const caption = known.some(isFaulty) ? 'A hollow mark misses deadlines or is too hot.' : '';
    // An axis spans at least 2 %, or a tie would look like a wide gap.
    const scale = (title, key) => {
        const values = known.map(row => row.costs[key]);
        return axis(title, {suggestedMin: 0.99 * least(values), suggestedMax: 1.01 * greatest(values)});
    };
    plot(parent, 'Energy against time', caption)
        .draw(scatter(datasets, scale(`Time${each} (s)`, 'time'), scale(`Energy${each} (J)`, 'energy')));
}

function drawGovernors(parent, {result, traces, trips}) {
    const rows = result.governors.map(governorRow);
    const each = rows.some(row => row.sustained) ? ' per iteration' : '';
    add(parent, 'h1', {},
        `${rows[0].governor ? 'Governors' : 'Schedulers'} for ${result.workload} on ${result.platform}`);
    note(parent, 'Simulated.');
    warnOfRun(parent, {unknown_power: rows[0].unknown_power});
    if (!rows.some(isFinished)) warning(parent, 'No run finished.');
    const fewest = least(rows.filter(isFinished).map(row => row.missed_deadlines));
    if (fewest > 0) warning(parent, 'All miss deadlines.', `The best are among those that miss the fewest, ${fewest}.`);
    if (fewest === 0) note(parent, 'The best are among those that miss no deadline.');
    if (rows.some(isFinished)) figures(parent, governorFigures(result.best, rows));
    drawGovernorTable(parent, rows, result.on, each);
    drawGovernorCosts(parent, rows, each);
    if (!traces) return;
    const runs = rows.map((row, i) => ({label: row.name, result: row, trace: traces[i], trips}));
    drawSharedCharts(parent, runs, result.on);
}
