// How far a result can be trusted, as the terminal says it.

// Puts under the title whatever makes the logs behind a result less than whole measurements.
function warnOfCaveats(article, result) {
    const caveats = Object.assign({}, ...(result.checks ?? []).map(check => check.caveats), result.caveats);
    const box = element('div');
    for (const [name, text] of Object.entries(caveats)) warning(box, `[${name}]`, text);
    article.querySelector('h1').after(box);
}

// The line under a page's title.
function basisText(trust) {
    if (!trust?.basis) return 'Simulated.';
    const error = isNumber(trust.time_error) ? `its typical error in time is ${percent(trust.time_error)}` :
                                               'the error is not known';
    if (trust.basis === 'measured') return `Simulated from measured kernels; ${error}.`;
    return `Simulated from source or stated demand alone; ${error}. ` +
        'Some kernels are off severalfold until calibrate workload has a run.';
}

function noteExcursions(parent, trust) {
    const texts = (trust?.outside ?? []).map(each => each.text ?? `${each.key} (${counted(each.points, 'point')})`);
    if (texts.length) note(parent, `Outside the calibrated range: ${texts.join('; ')}.`);
}

// The remark on a figure whose `key` has an interval from --uncertainty.
function intervalText(uncertainty, key, text) {
    const {low, high} = uncertainty?.[key] ?? {};
    return isNumber(low) && isNumber(high) ? `${percent(uncertainty.coverage)}: ${text(low)} to ${text(high)}` : '';
}

// The three figures that every simulated setting has.
function costFigures({time_s: timeS, energy_j: energyJ, peak_c: peakC}, uncertainty) {
    const figure = (label, key, value, text) => [label, text(value), intervalText(uncertainty, key, text)];
    const energy = figure('Energy', 'energy_j', energyJ, value => amount(value, 'J'));
    return [
        figure('Time', 'time_s', timeS, value => amount(value, 's')),
        energyJ === null ? ['Energy', 'not known'] : energy,
        figure('Peak', 'peak_c', peakC, value => amount(value, '°C', 3))
    ];
}

function drawTrust(parent, {trust, uncertainty}) {
    const assumed = trust?.assumed ?? [];
    if (assumed.length)
        note(parent, `Rests on ${counted(assumed.length, 'assumed number')}.`).title = assumed.join('\n');
    if (!uncertainty) return;
    const lost = uncertainty.unfinished ? `, of which ${uncertainty.unfinished} did not finish` : '';
    heading(
        parent, 'Intervals',
        `They come from ${uncertainty.draws} draws of ${counted(uncertainty.parameters.length, 'fitted number')}${
            lost}. ` +
            'They leave out the assumed numbers; this is what each of those changes if it is 10 % higher.');
    table(
        parent,
        [
            ['Assumed number', row => row.key], ['Time (%)', row => inPercent(row.time)],
            ['Energy (%)', row => inPercent(row.energy)]
        ],
        uncertainty.leverage, {firstRows: 8});
}
