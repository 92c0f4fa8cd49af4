// The checks of accuracy. Those that fail or lose to their baseline come first.

const losesToBaseline = ({error, baseline}) =>
    isNumber(error) && isNumber(baseline) && Math.abs(error) > Math.abs(baseline);
const verdictOf =
    check => [check.status === 'fail' && 'fails', losesToBaseline(check) && 'loses'].filter(Boolean).join(', ');
const checkUnit = check => check.unit === 'fraction' ? '%' : check.unit;
const checkValue = (check, key) => times(check[key], check.unit === 'fraction' ? 100 : 1);
const checkText = (check, key) => amount(checkValue(check, key), checkUnit(check), 3);

function warnOfChecks(parent, checks) {
    const list = (some, text) => bullets(some.map(check => `${check.name}: ${text(check)}`));
    const failing = checks.filter(check => check.status === 'fail');
    if (failing.length) warning(parent, 'Failing:', list(failing, check => check.note));
    const losing = checks.filter(losesToBaseline);
    const against = check => `${checkText(check, 'error')} against ${checkText(check, 'baseline')}` +
        (check.baseline_protocol ? ` (${check.baseline_protocol})` : '');
    if (losing.length) warning(parent, 'The twin loses to its baseline on:', list(losing, against));
}

// A chart clips labels that are wider than half of it, so a long one is broken after a slash, hyphen or space.
function labelLines(label, chartWidthPx) {
    const letterPx = 7.5, marginPx = 20;
    const lines = [''];
    for (const piece of label.split(/(?<=[-_/ ])/)) {
        if (lines.at(-1) && (lines.at(-1) + piece).length * letterPx > chartWidthPx / 2 - marginPx) lines.push('');
        lines[lines.length - 1] += piece;
    }
    return lines.map(line => line.trim());
}

function drawErrorsBesideBaselines(parent, checks) {
    const compared =
        checks.filter(check => isNumber(check.error) && (isNumber(check.baseline) || check.runs || verdictOf(check)));
    // The charts differ much in height, so each goes under the shorter column.
    const columns = add(parent, 'div', {className: 'columns'});
    const sides = [add(columns, 'div'), add(columns, 'div')];
    for (const unit of distinct(compared.map(checkUnit))) {
        const some = compared.filter(check => checkUnit(check) === unit);
        const series = [['twin', 'error'], ['baseline', 'baseline'], ['limit', 'limit']].map(
            ([name, key]) => [name, some.map(check => checkValue(check, key))]);
        const config = bars(
            some.map(check => check.name + (verdictOf(check) && ` (${verdictOf(check)})`)), series,
            axis(`Error (${unit})`));
        config.options.scales.y.ticks.font = ({index}) => ({weight: verdictOf(some[index] ?? {}) ? 'bold' : 'normal'});
        config.options.scales.y.ticks.callback = function(index) {
            return labelLines(this.getLabelForValue(index), this.chart.width);
        };
        config.options.layout = {padding: {right: 36}};
        config.plugins = [barFigures];
        plot(lowest(sides, side => side.offsetHeight), `Errors (${unit})`, '', barsHeightPx(some.length, series.length))
            .draw(config);
    }
}

function drawPredictions(parent, check) {
    const pointOf = ({label, measured, predicted}) =>
        ({x: measured, y: predicted, label: `${label}: ${percent(relativeError(predicted, measured))}`});
    predictedAgainstMeasured(
        parent, check.name, check.protocol, check.points_unit, [['points', check.points.map(pointOf)]]);
}

// A suite's check may be the median of several runs.
function drawRunsOfChecks(parent, checks) {
    const runs =
        checks.flatMap(check => (check.runs ?? []).map(run => ({...run, unit: check.unit, check: check.name})));
    if (!runs.length) return;
    drawRunTimes(parent, [['runs', [...new Map(runs.map(run => [run.name, run])).values()]]]);
    heading(parent, 'Runs');
    const columns = [
        ['Run', run => withoutFolders(run.name)], ['Its check', run => run.check],
        ['Its error', run => checkValue(run, 'error'), run => checkText(run, 'error')],
        ['Measured (s)', run => run.measured_s], ['Twin (s)', run => run.simulated_s]
    ];
    table(parent, filledColumns(columns, runs), runs, {firstRows: Infinity});
}

function drawValidation(parent, {result}) {
    const urgency = check => 2 * (check.status === 'fail') + losesToBaseline(check);
    const checks = [...result.checks].sort((a, b) => urgency(b) - urgency(a));
    const count = status => String(checks.filter(check => check.status === status).length);
    add(parent, 'h1', {}, 'Accuracy');
    figures(parent, [
        ['Within limits', count('pass')], ['Failing', count('fail')], ['Skipped', count('skipped')],
        ['For information', count('info')], ['Short of their target', count('misses')],
        ['Lose to their baseline', String(checks.filter(losesToBaseline).length)]
    ]);
    warnOfChecks(parent, checks);
    drawErrorsBesideBaselines(parent, checks);
    const columns = add(parent, 'div', {className: 'columns'});
    for (const check of checks.filter(each => each.points?.length)) drawPredictions(columns, check);
    heading(parent, 'Checks');
    const figureColumn = title =>
        [title, check => checkValue(check, title.toLowerCase()), check => checkText(check, title.toLowerCase())];
    const protocolOf = check =>
        check.protocol + (check.baseline_protocol ? `. Baseline: ${check.baseline_protocol}` : '');
    const statusOf =
        check => [...check.status === 'fail' || !losesToBaseline(check) ? [check.status] : [],
                  ...losesToBaseline(check) ? ['loses to its baseline'] : [], ...Object.keys(check.caveats ?? {})]
                     .join(', ');
    const listed = [
        ['Check', check => check.name], ['Status', check => statusOf(check)],
        ...['Error', 'Baseline', 'Limit', 'Recorded'].map(figureColumn),
        ['Protocol', check => check.status === 'skipped' ? check.note : protocolOf(check)],
        ...filledColumns([['Note', check => check.runs && check.note]], checks)
    ];
    table(parent, listed, checks, {isMarked: check => urgency(check) > 0, firstRows: Infinity});
    drawRunsOfChecks(parent, checks);
}
