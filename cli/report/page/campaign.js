// A campaign's captures against the twin: each experiment's median, every run, and a chosen experiment's traces.

// Why a run or an experiment is no whole prediction.
function marksOf(result) {
    const marks = [result.was_fitted && 'fitted', ...Object.keys(result.caveats ?? {})];
    return [...marks, !isFinished(result) && `twin stopped (${result.status})`].filter(Boolean).join(', ');
}

const comparedColumns = [
    ['Measured (s)', row => row.time.measured_s], ['Twin (s)', row => row.time.simulated_s],
    ['Time error (%)', row => inPercent(row.time.error)],
    ['RMSE (K)', row => withoutRounding(mean(named(row.sensors).map(sensor => sensor.rmse_c)))],
    ['Energy error, worst rail (%)', row => inPercent(worstRail(row)?.energy_error)], ['Remarks', marksOf]
];

// `sets` are [name, runs], and a run has a `name`, a `measured_s` and a `simulated_s`.
function drawRunTimes(parent, sets) {
    const pointOf = ({name, measured_s: x, simulated_s: y}) =>
        ({x, y, label: `${withoutFolders(name)}: ${percent(relativeError(y, x))}`});
    const timed = sets.map(([name, runs]) => [name, runs.map(pointOf).filter(({x, y}) => isNumber(x) && isNumber(y))]);
    predictedAgainstMeasured(parent, 'The time of each run', '', 's', timed.filter(([, points]) => points.length));
}

// One at a time, since each has a dozen charts.
function drawChosenOverlay(parent, {result, trips, overlays}) {
    const isAll = overlays.length === result.experiments.length;
    heading(
        parent, 'Traces',
        `The first run of ${isAll ? 'each experiment' : `the first ${overlays.length} experiments`}.`);
    const runs = overlays.map(({name, scores}) => ({...result.runs.find(run => run.name === name), ...scores}));
    const controls = add(parent, 'div', {className: 'controls'});
    const box = add(parent, 'div');
    const show = () => {
        for (const canvas of box.querySelectorAll('.chart canvas')) Chart.getChart(canvas).destroy();
        box.replaceChildren();
        const [{traces}, run] = [overlays, runs].map(list => list[select.selectedIndex]);
        figures(box, comparisonFigures(run));
        drawOverlay(box, traces, trips, run);
        drawErrors(box, run);
    };
    const select = chooser(controls, 'Experiment', runs.map(run => run.experiment), runs[0].experiment, show);
    show();
}

function drawCampaign(parent, part) {
    const {experiments, runs, time, temperature, left_out: leftOut} = part.result;
    const unseen = 'of those that no fit has seen';
    add(parent, 'h1', {}, `Measured and simulated: ${withoutFolders(part.name)}`);
    if (!isNumber(time.mape) && !isNumber(temperature.rmse_c))
        warning(parent, 'No whole run was kept out of the fit,', 'so nothing here is a prediction.');
    const stopped = experiments.filter(each => !isFinished(each)).map(each => each.name);
    if (stopped.length) warning(parent, 'The twin stopped before the end of:', stopped.join(', '));
    if (leftOut.length) warning(parent, 'Left out:', bullets(leftOut));
    figures(parent, [
        ['Experiments', String(experiments.length), counted(runs.length, 'run')],
        ['Mean time error', percent(time.mape), unseen], ['Mean RMSE', amount(temperature.rmse_c, 'K', 2), unseen]
    ]);
    const list = (columns, rows) => table(
        parent, [...columns, ...filledColumns(comparedColumns, rows)], rows,
        {isMarked: row => !isFinished(row) || Object.keys(row.caveats).length > 0, firstRows: Infinity});
    heading(
        parent, 'Experiments',
        'Each row is the median of its runs. An error is positive where the twin is over the log.');
    list([['Experiment', row => row.name], ['Runs', row => row.repeats], ['Drive', row => row.drive]], experiments);
    const timesOf = wasFitted =>
        runs.filter(run => run.was_fitted === wasFitted).map(({name, time}) => ({name, ...time}));
    drawRunTimes(parent, [['predicted', timesOf(false)], ['fitted', timesOf(true)]]);
    heading(parent, 'Runs');
    list([['Run', row => withoutFolders(row.name)]], runs);
    if (part.overlays?.length) drawChosenOverlay(parent, part);
}
