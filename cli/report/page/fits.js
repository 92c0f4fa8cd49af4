// The fits of a board, a workload and a counter model.

const fittedNote = 'These runs were fitted, so this is no prediction. Check the twin on another with soctwin compare.';

function drawBoardFit(parent, {result, overlays = []}) {
    const scored = result.logs.filter(log => isNumber(log.rmse_c));
    add(parent, 'h1', {}, 'Board calibration');
    note(parent, fittedNote);
    // Means over different logs could not be compared.
    const before = scored.every(log => isNumber(log.before_rmse_c)) ? mean(scored.map(log => log.before_rmse_c)) : null;
    figures(parent, [
        ['RMSE before', amount(before, 'K', 2)], ['RMSE after', amount(mean(scored.map(log => log.rmse_c)), 'K', 2)],
        ['Fitted', String(result.parameters.length)], ['Not determined', String(result.undetermined.length)]
    ]);
    table(
        parent,
        [['Log', log => log.log], ['RMSE before (K)', log => log.before_rmse_c], ['RMSE after (K)', log => log.rmse_c]],
        scored);
    for (const {name, traces} of overlays) {
        heading(parent, `Before and after: ${withoutFolders(name)}`);
        drawOverlay(parent, traces);
    }
    if (overlays.length && overlays.length < scored.length)
        note(parent, `Only the first ${overlays.length} logs are drawn.`);
    // An offset or a temperature has no natural zero, so no ratio.
    const scaled = result.parameters.filter(
        each => each.before > 0 && each.value > 0 && isNumber(each.error) &&
            !/\.offset$|ambient|temperature$/.test(each.name));
    const range = ({value, error, before}) => [-1, 1].map(sign => value / before * Math.exp(sign * error / value));
    if (scaled.length) {
        const x = axis('Fitted over prior (ratio)', {
            type: 'logarithmic',
            ticks: {callback: value => /^[125]/.test(value.toExponential()) ? number(value) : null}
        });
        const config = bars(scaled.map(each => each.name), [['Fitted over prior', scaled.map(range)]], x);
        config.data.datasets[0].minBarLength = 2;
        plot(parent, 'Uncertainty', 'Each bar spans one standard error either way.', barsHeightPx(scaled.length))
            .draw(config);
    }
    heading(parent, 'Parameters');
    table(
        parent,
        [
            ['Key', each => each.name], ['Before', each => each.before, each => each.before_text],
            ['Fitted', each => each.value, each => each.text],
            ['Standard error', each => each.error, each => each.error_text]
        ],
        result.parameters);
    if (result.undetermined.length) heading(parent, 'Not determined');
    const open =
        [['Key', each => each.name], ['Why', each => each.reason], ['To determine it', each => each.experiment]];
    table(parent, filledColumns(open, result.undetermined), result.undetermined);
}

function drawWorkloadFit(parent, {result}) {
    const error = key => mean(result.runs.map(run => magnitude(relativeError(run[key], run.measured_s))));
    const pointsOf = key =>
        result.runs.map(run => ({x: run.measured_s, y: run[key], label: `${run.run}: ${run.device} ${run.kernel}`}));
    add(parent, 'h1', {}, 'Workload calibration');
    note(parent, fittedNote);
    if (result.unchanged?.length)
        warning(parent, `Left as it was: ${result.unchanged.join(', ')}.`, 'The fit came no nearer to the runs.');
    figures(
        parent, [['Time error before', percent(error('before_s'))], ['Time error after', percent(error('fitted_s'))]]);
    predictedAgainstMeasured(
        parent, 'Before and after', '', 's', [['fitted', pointsOf('fitted_s')], ['before', pointsOf('before_s')]]);
    if (result.factors.length) heading(parent, 'Factors');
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
    note(parent, `Counters: ${result.counters.join(', ')}. Tested on ${result.test.protocol}.`);
    if (result.meets_max_error === false)
        warning(parent, 'No set of counters is within --max-error.', 'The nearest is shown, and no model was written.');
    figures(parent, [
        ['Test error', percent(result.test.mape)],
        ['Baseline', percent(result.test.baseline_mape), 'linear, with every counter'],
        ['Worst workload', percent(result.test.worst_workload.mape), result.test.worst_workload.name],
        ['On the fitted runs', percent(result.train.mape)]
    ]);
    const columns = add(parent, 'div', {className: 'columns'});
    const sets = result.sets.map(set => ({
                                     x: set.counters.length,
                                     y: times(set.mape, 100),
                                     label: `${percent(set.mape)}: ${set.counters.join(' ')}`
                                 }));
    plot(columns, 'Error by number of counters', 'On workloads left out in turn.')
        .draw(scatter(
            [markers('best set', sets, colour(0), {showLine: true})],
            axis('Counters (number)', {ticks: {precision: 0}}), axis('Mean error (%)', {beginAtZero: true}),
            {legend: false}));
    const points = (result.fitted_runs ?? []).map(run => ({x: run.measured_w, y: run.model_w, label: run.workload}));
    predictedAgainstMeasured(
        columns, 'Model against measured', 'On the runs that were fitted.', 'W', [['runs', points]]);
}
