// The best setting, what it gains, and its run.

const baselineTitles = {
    cpu_alone: 'CPU alone',
    gpu_alone: 'GPU alone',
    top_clock: 'top clocks'
};
const objectiveTitles = {
    edp: 'EDP',
    ed2p: 'ED²'
};

// The limits that were set, each with its `text` and the `key` of the figure that it bounds.
function limitsOf(limits = {}) {
    return [
        {name: 'peak', key: 'peak_c', value: limits.peak_c, unit: '°C'},
        {name: 'mean power', key: 'mean_power_w', value: limits.mean_power_w, unit: 'W'},
        {name: 'deadline', key: 'time_s', value: limits.deadline_s, unit: 's'},
        {name: 'latency', key: 'latency_p99_s', value: limits.latency_p99_s, unit: 's'},
        {name: 'limit on misses', key: 'missed_deadlines', value: limits.missed_deadlines, unit: ''},
        ...Object.entries(limits.sensor_peaks_c ?? {})
            .map(([sensor, value]) => ({name: `peak at ${sensor}`, sensor, value, unit: '°C'}))
    ].filter(limit => isNumber(limit.value))
        .map(limit => ({...limit, text: `${limit.name} of ${amount(limit.value, limit.unit, 6)}`}));
}

// Why a setting is no answer; empty if it is one.
function faultOf(setting, limits) {
    if (!isFinished(setting)) return `did not finish (${setting.status})`;
    // Without a limit on misses, the search puts fewer of them before any cost.
    const countsMisses = !limits.some(limit => limit.key === 'missed_deadlines');
    if (setting.meets_limits) return countsMisses ? missesText(setting) : '';
    const broken =
        limits.filter(({key, sensor, value}) => (sensor ? setting.sensor_peaks_c[sensor] : setting[key]) > value)
            .map(limit => `the ${limit.name}`);
    return `breaks ${broken.join(' and ') || 'a limit'}`;
}

function listedText(values, text) {
    return Object.entries(values ?? {})
        .filter(([, value]) => value > 0)
        .map(([name, value]) => `${name} ${text(value)}`)
        .join(', ');
}

function settingText(setting) {
    const kernels =
        Object.entries(setting.kernel_split ?? {}).map(([kernel, split]) => `${kernel}: ${listedText(split, percent)}`);
    const splits = kernels.length ? kernels : [listedText(setting.split, percent)];
    return [...splits, listedText(setting.frequency_mhz, value => amount(value, 'MHz', 6))].join('; ');
}

function drawSettingBars(parent, settings, limits) {
    const columns = add(parent, 'div', {className: 'columns'});
    const labels = settings.map(each => each.name + (each.fault ? ' *' : ''));
    const caption = settings.some(each => each.fault) ? '* Breaks a limit, misses deadlines or did not finish.' : '';
    const charted = [
        settings[0].sustained ? ['Sustained', '1/s', 'sustained_last_hz'] : ['Time', 's', 'time_s'],
        ['Energy', 'J', 'energy_j'], ['Latency, 99 %', 's', 'latency_p99_s'],
        ['Missed deadlines', 'frames', 'missed_deadlines']
    ];
    for (const [title, unit, key] of charted) {
        const values = settings.map(each => each[key]);
        if (!values.some(isNumber)) continue;
        const limit = limits.find(each => each.key === key);
        const config = bars(
            labels, [[title, values]], axis(`${title} (${unit})`, {beginAtZero: true, suggestedMax: limit?.value}));
        config.data.datasets[0].backgroundColor = settings.map(each => each.fault ? paleGrey : colour(0));
        const paintLimit = (ctx, x, y) => {
            Object.assign(ctx, {strokeStyle: ink}).setLineDash([5, 4]);
            const left = x.getPixelForValue(limit.value);
            strokeLine(ctx, left, y.top, left, y.bottom);
        };
        config.options.layout = {padding: {top: labelHeightPx}};
        config.plugins = limit ? [overlay('limit', paintLimit), cornerNote(() => `Dashed: the ${limit.text}`)] : [];
        plot(columns, title, caption, 90 + 28 * settings.length).draw(config);
    }
}

function drawSettings(parent, settings) {
    const deviceColumns = device => [
        [`${device} (%)`, row => times(row.split[device], 100)], [`${device} (MHz)`, row => row.frequency_mhz[device]]];
    const isOneModel = settings.filter(each => 'loss' in each).length < 2;
    const columns = [
        ['Setting', row => row.name], ...Object.keys(settings[0].split ?? {}).flatMap(deviceColumns),
        ['Time (s)', row => row.time_s], sustainedColumn, ['Energy (J)', row => row.energy_j],
        ['Mean power (W)', row => row.mean_power_w], ['Peak (°C)', row => row.peak_c], ...frameColumns,
        ['Gain (%)', row => inPercent(row.gain)], ...isOneModel ? [] : [['Loss (%)', row => inPercent(row.loss)]],
        ['Expected (s)', row => row.predicted?.time_s], ['Limits', row => row.fault]
    ];
    const box = add(parent, 'div');
    const command = add(parent, 'pre', {className: 'command'}, 'Choose a row for the command that simulates it.');
    const pick = row => command.textContent = row.command;
    table(box, filledColumns(columns, settings), settings, {pick, isMarked: row => Boolean(row.fault)});
}

function drawVerdict(parent, {best, model, result, bridge_command: command, work_groups: shapes = []}, limits) {
    const fault = faultOf(best, limits);
    const details = [element('br'), element('b', {}, 'Limit:'), ' ', result.limit.text];
    if (shapes.length) {
        const text = shapes.map(({kernel, local}) => `${kernel} ${local.join(' × ')}`).join(', ');
        details.push(element('br'), element('b', {}, 'Work-groups:'), ' ', text);
    }
    if (best.meets_limits) {
        if (fault && model === 'twin')
            warning(parent, 'No setting was found that meets every deadline;', 'the best misses the fewest.');
        callout(parent, model === 'twin' ? 'Best:' : `The choice of ${model}:`, settingText(best), ...details);
        if (command) add(parent, 'pre', {className: 'command'}, command);
    } else if (model === 'twin') {
        warning(parent, 'No setting meets the limits.', `The nearest ${fault}: ${settingText(best)}`, ...details);
    } else {
        warning(parent, `The twin says that the choice of ${model} ${fault}:`, settingText(best), ...details);
    }
}

function drawOptimum(parent, part) {
    const {best, objective, workload, platform, model, baselines, models, trust, uncertainty} = part.result;
    const limits = limitsOf(part.result.limits);
    const described = (setting, name) =>
        ({...setting, name, sustained_last_hz: setting.sustained?.last_hz, fault: faultOf(setting, limits)});
    const outcome = best.meets_limits ? 'best' : 'nearest';
    const choices = named(models).map((each, _, all) => described(each, all.length > 1 ? each.name : outcome));
    const others = named(baselines).map(each => described(each, baselineTitles[each.name] ?? each.name));
    const each = best.sustained && objective !== 'latency' ? ' per iteration' : '';
    const aim = objective === 'sustained' ? 'Highest sustained rate' :
                                            `Least ${objectiveTitles[objective] ?? objective}${each}`;
    add(parent, 'h1', {}, `${aim} of ${workload} on ${platform}`);
    note(parent, basisText(trust));
    noteExcursions(parent, trust);
    if (limits.length) callout(parent, 'Limits:', limits.map(limit => `a ${limit.text}`).join(', '));
    drawVerdict(parent, part.result, limits);
    warnOfRun(parent, part.result.result);
    const gainFigure = ({name, gain, fault}) =>
        [`Gain over ${name}`, percent(gain), fault && `which ${fault}`,
         name === baselineTitles.top_clock && intervalText(uncertainty, 'gain_over_top_clock', percent)];
    const latency = ['Latency, 99 %', amount(best.latency_p99_s, 's')];
    figures(parent, [
        ...costFigures(best, uncertainty), ...sustainedFigures(best), latency,
        ...best.meets_limits ? others.map(gainFigure) : []
    ]);
    drawSettingBars(parent, [...choices, ...others], limits);
    drawSettings(parent, [...choices, ...others]);
    if (part.trace) {
        heading(parent, model === 'twin' ? `The ${outcome} run` : `The run that ${model} chose`);
        figures(parent, throttlingFigures({result: part.result.result}));
        drawTrace(parent, part);
    }
    drawApplications(parent, part.result.result);
    drawTrust(parent, part.result);
}
