// Fits and checks.

const fittedNote = 'These runs were fitted, so this is no prediction. Check the twin on another with soctwin compare.';
const barsHeightPx = (rows, series = 1) => 90 + rows * (10 + 10 * series);

function drawBoardFit(parent, {result, overlays = []}) {
    const scored = result.logs.filter(log => isNumber(log.rmse_c));
    add(parent, 'h1', {}, 'Board calibration');
    add(parent, 'p', {className: 'note'}, fittedNote);
    figures(parent, [
        ['RMSE before', amount(mean(scored.map(log => log.before_rmse_c ?? NaN)), 'K', 2)],
        ['RMSE after', amount(mean(scored.map(log => log.rmse_c)), 'K', 2)],
        ['Fitted', String(result.parameters.length)], ['Not determined', String(result.undetermined.length)]
    ]);
    table(
        parent,
        [['Log', log => log.log], ['RMSE before (K)', log => log.before_rmse_c], ['RMSE after (K)', log => log.rmse_c]],
        scored);
    for (const {name, traces} of overlays) {
        heading(parent, `Before and after: ${withoutFolders(name)}`);
        drawOverlay(parent, traces, []);
    }
    // An offset or a temperature has no natural zero, so no ratio.
    const scaled = result.parameters.filter(
        each => each.before > 0 && each.value > 0 && !/\.offset$|ambient|temperature$/.test(each.name));
    const range = ({value, error, before}) => [-1, 1].map(sign => value / before * Math.exp(sign * error / value));
    if (scaled.length) {
        const x = axis('Fitted over prior (ratio)', {
            type: 'logarithmic',
            ticks: {callback: value => /^[125]/.test(value.toExponential()) ? number(value) : null}
        });
        plot(parent, 'Uncertainty', 'Each bar spans one standard error either way.', barsHeightPx(scaled.length))
            .draw(bars(scaled.map(each => each.name), [['Fitted over prior', scaled.map(range)]], x));
    }
    heading(parent, 'Parameters');
    table(
        parent,
        [
            ['Key', each => each.name], ['Before', each => each.before_text], ['Fitted', each => each.text],
            ['Standard error', each => each.error_text]
        ],
        result.parameters);
    if (result.undetermined.length) heading(parent, 'Not determined');
    table(parent, [['Key', each => each.name], ['To determine it', each => each.experiment]], result.undetermined);
}

function drawWorkloadFit(parent, {result}) {
    const error = key => mean(result.runs.map(run => Math.abs(run[key] / run.measured_s - 1)));
    const pointsOf = key =>
        result.runs.map(run => ({x: run.measured_s, y: run[key], label: `${run.run}: ${run.device} ${run.kernel}`}));
    add(parent, 'h1', {}, 'Workload calibration');
    add(parent, 'p', {className: 'note'}, fittedNote);
    figures(
        parent, [['Time error before', percent(error('before_s'))], ['Time error after', percent(error('fitted_s'))]]);
    predictedAgainstMeasured(
        parent, 'Before and after', '', 's', [['fitted', pointsOf('fitted_s')], ['before', pointsOf('before_s')]]);
    heading(parent, 'Factors');
    table(
        parent,
        [
            ['Device', row => row.device], ['Kernel', row => row.kernel], ['Compute', row => row.compute],
            ['±', row => row.compute_error], ['Stall', row => row.stall], ['±', row => row.stall_error],
            ['Activity', row => row.activity]
        ],
        result.factors);
}

function drawCounterFit(parent, {result}) {
    add(parent, 'h1', {}, `Counter power model of ${result.device}`);
    add(parent, 'p', {className: 'note'},
        `Counters: ${result.counters.join(', ')}. Tested on ${result.test.protocol}.`);
    figures(parent, [
        ['Test error', percent(result.test.mape)], ['Baseline', percent(result.test.baseline_mape)],
        ['On the fitted runs', percent(result.train.mape)]
    ]);
    const columns = add(parent, 'div', {className: 'columns'});
    const sets = result.sets.map(
        set => ({x: set.counters.length, y: 100 * set.mape, label: `${percent(set.mape)}: ${set.counters.join(' ')}`}));
    plot(columns, 'Error by number of counters', 'On workloads left out in turn.')
        .draw(scatter(
            [markers('best set', sets, colour(0), {showLine: true})],
            axis('Counters (number)', {ticks: {precision: 0}}), axis('Mean error (%)', {beginAtZero: true}),
            {legend: false}));
    const points = (result.fitted_runs ?? []).map(run => ({x: run.measured_w, y: run.model_w, label: run.workload}));
    predictedAgainstMeasured(
        columns, 'Model against measured', 'On the runs that were fitted.', 'W', [['runs', points]]);
}

function drawValidation(parent, {result: {checks}}) {
    const shown = (check, key) => check.unit === 'fraction' ? percent(check[key]) : amount(check[key], check.unit, 3);
    const count = status => String(checks.filter(check => check.status === status).length);
    add(parent, 'h1', {}, 'Accuracy');
    figures(parent, [
        ['Within limits', count('pass')], ['Failing', count('fail')], ['Skipped', count('skipped')],
        ['For information', count('info')]
    ]);
    for (const check of checks.filter(each => each.status === 'fail'))
        add(parent, 'p', {className: 'limit'}, element('b', {}, `${check.name} fails: `), check.note);
    const columns = add(parent, 'div', {className: 'columns'});
    for (const [unit, title, factor] of [['fraction', 'Error (%)', 100], ['K', 'Error (K)', 1]]) {
        const some = checks.filter(check => check.unit === unit && isNumber(check.error) && isNumber(check.baseline));
        if (!some.length) continue;
        const series = [['twin', 'error'], ['baseline', 'baseline'], ['limit', 'limit']].map(
            ([name, key]) => [name, some.map(check => times(check[key], factor))]);
        plot(columns, `${title} beside the baseline`, '', barsHeightPx(some.length, 3))
            .draw(bars(some.map(check => check.name), series, axis(title)));
    }
    for (const check of checks.filter(each => each.points?.length)) {
        const points = check.points.map(point => ({
                                            x: point.measured,
                                            y: point.predicted,
                                            label: `${point.label}: ${percent(point.predicted / point.measured - 1)}`
                                        }));
        predictedAgainstMeasured(columns, check.name, check.protocol, check.points_unit, [['held out', points]]);
    }
    heading(parent, 'Checks');
    table(
        parent,
        [
            ['Check', check => check.name], ['Status', check => check.status],
            ...['Error', 'Baseline', 'Limit'].map(
                title => [title, check => shown(check, title.toLowerCase()).replace(' ', '\u00a0')]),
            [
                'Protocol',
                check => check.status === 'skipped' ?
                    check.note :
                    check.protocol + (check.baseline_protocol ? `. Baseline: ${check.baseline_protocol}` : '')
            ]
        ],
        checks);
}
