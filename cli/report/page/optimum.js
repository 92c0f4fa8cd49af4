// The best setting, what it gains, and its run.

const baselineTitles = {
    cpu_alone: 'CPU alone',
    gpu_alone: 'GPU alone',
    top_clock: 'top clocks'
};

function drawOptimum(parent, part) {
    const {best, objective, workload, platform, bridge_command: command, baselines, models, result, trust} =
        part.result;
    const listed = (values, text) => Object.entries(values ?? {})
                                         .filter(([, value]) => value > 0)
                                         .map(([name, value]) => `${name} ${text(value)}`)
                                         .join(', ');
    const splitOf = setting => listed(setting.split, percent);
    const clocksOf = setting => listed(setting.frequency_mhz, value => amount(value, 'MHz'));
    const others = named(baselines).map(each => ({...each, name: baselineTitles[each.name] ?? each.name}));
    add(parent, 'h1', {}, `Least ${objective} of ${workload} on ${platform}`);
    add(parent, 'p', {className: 'note'}, 'Simulated.');
    figures(parent, [
        ['Time', amount(best.time_s, 's')], ['Energy', amount(best.energy_j, 'J')],
        ['Peak', amount(best.peak_c, '°C', 3)], ...others.map(each => [`Gain over ${each.name}`, percent(each.gain)])
    ]);
    add(parent, 'p', {className: 'limit'}, element('b', {}, 'Best: '), `${splitOf(best)}; ${clocksOf(best)}`,
        element('br'), element('b', {}, 'Limit: '), result.limit.text);
    add(parent, 'pre', {className: 'command'}, command).style.position = 'static';
    const settings = [...named(models), ...others];
    const columns = add(parent, 'div', {className: 'columns'});
    for (const [title, unit, key] of [['Time', 's', 'time_s'], ['Energy', 'J', 'energy_j']]) {
        plot(columns, title, '', 80 + 28 * settings.length)
            .draw(bars(
                settings.map(each => each.name), [[title, settings.map(each => each[key])]],
                axis(`${title} (${unit})`, {beginAtZero: true})));
    }
    table(
        parent,
        [
            ['Setting', row => row.name], ['Split', splitOf], ['Clocks', clocksOf], ['Time (s)', row => row.time_s],
            ['Energy (J)', row => row.energy_j], ['Peak (°C)', row => row.peak_c]
        ],
        settings);
    if (part.trace) {
        heading(parent, 'The best run');
        drawTrace(parent, part);
    }
    trustNote(parent, trust);
}
