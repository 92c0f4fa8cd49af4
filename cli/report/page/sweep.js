// A sweep: its best points, its charts and its table. Choosing any point shows its command.

const ed2Of = row => times(row.energy_j, times(row.time_s, row.time_s));

// What can be charted. Lower is better in each.
const sweepFigures = {
    'Time (s)': row => row.time_s,
    'Energy (J)': row => row.energy_j,
    'Peak (°C)': row => row.peak_c,
    'ED² (J s²)': ed2Of,
    ...Object.fromEntries(frameColumns)
};

const axisTitle = ({key, unit, numeric}) => unit ? `${key} (${unit})` :
    numeric && key.startsWith('split.') ? `${key} (share)` :
                                          key;
const levelText = ({unit}, value) => `${number(value, 6)} ${isNumber(value) ? unit ?? '' : ''}`.trim();
const settingsText = (axes, row) => axes.map(each => `${each.key} ${levelText(each, row.values[each.key])}`).join(', ');

function pointLabel(axes, row) {
    const costs = [amount(row.time_s, 's'), amount(row.energy_j, 'J'), amount(row.peak_c, '°C'), missesText(row)];
    return [
        settingsText(axes, row), isFinished(row) ? costs.filter(text => text && text !== '–').join(', ') : row.status
    ];
}

// The rows that compete with each other: all, or those that agree on the axes `apart`.
function groupsOf(rows, apart) {
    const groups = new Map();
    for (const row of rows) {
        const key = JSON.stringify(apart.map(each => row.values[each.key]));
        const name = apart.map(each => levelText(each, row.values[each.key])).join(', ');
        if (!groups.has(key)) groups.set(key, {name, rows: []});
        groups.get(key).rows.push(row);
    }
    return [...groups.values()];
}

// Whether the rows that are marked as on a front are just those that no other of their group beats.
function isFrontOf({rows}) {
    const known = rows.filter(row => isFinished(row) && isNumber(row.energy_j));
    let best = null;
    return known.sort((a, b) => a.time_s - b.time_s || a.energy_j - b.energy_j).every(row => {
        const isTie = row.time_s === best?.time_s && row.energy_j === best.energy_j;
        const isUnbeaten = !best || row.energy_j < best.energy_j;
        if (isUnbeaten) best = row;
        return isTie || isUnbeaten === row.pareto;
    });
}

// The axes whose values have fronts of their own. A table without the column `per` shows them only by which of its
// points are marked, and if no one axis accounts for those, this is null.
function axesApart({axes, rows, fronts}) {
    const keys = fronts ? Object.keys(fronts[0]?.per ?? {}) : rows[0]?.per?.split(',');
    if (keys) return axes.filter(each => keys.includes(each.key));
    if (rows.some(row => 'command' in row)) return [];
    return [[], ...axes.map(each => [each])].find(some => groupsOf(rows, some).every(isFrontOf)) ?? null;
}

// The rows whose frames are too late to compete with their group's front. A table does not hold the limits that were
// given, but a row that no point of the front beats can only have been kept off it by them.
function lateRowsOf({rows}) {
    const front = rows.filter(row => row.pareto);
    const mostMisses = greatest(front.map(row => row.missed_deadlines)) ?? Infinity;
    const longestS = greatest(front.map(row => row.latency_p99_s)) ?? Infinity;
    const isBeaten = row =>
        front.some(best => best.time_s <= row.time_s && !(best.energy_j > (row.energy_j ?? Infinity)));
    return rows.filter(row => row.missed_deadlines > mostMisses || (row.latency_p99_s > longestS && !isBeaten(row)));
}

// A part that an axis replaces has no one name.
function sweepTitle({name, result}) {
    if (!('workload' in result)) return `Sweep: ${name}`;
    const text = part => {
        const varied = result.axes.find(each => each.key === part);
        if (!varied) return result[part] ?? `several ${part}s`;
        return varied.levels === 1 ? result.rows[0]?.values[part] : `${varied.levels} ${part}s`;
    };
    return `Sweep of ${text('workload')} on ${text('platform')}`;
}

function sweepColumns({axes, rows, figures, late}) {
    const interval = (title, low, high) =>
        [title, row => row[low], row => isNumber(row[low]) ? `${number(row[low])} to ${number(row[high])}` : null];
    const columns = [
        ...Object.entries(figures), sustainedColumn, interval('Time, 90 % (s)', 'time_low_s', 'time_high_s'),
        interval('Energy, 90 % (J)', 'energy_low_j', 'energy_high_j'),
        ['Front',
         row => row.pareto ? 'yes' :
             late.has(row) ? 'late' :
                             ''],
        [
            'Limit',
            row => isFinished(row) ? [row.limit, row.cause].filter(Boolean).join(': ') : `${row.status}: ${row.cause}`
        ]
    ];
    const axisColumn = each => [axisTitle(each), row => row.values[each.key], row => number(row.values[each.key], 6)];
    return [...axes.map(axisColumn), ...filledColumns(columns, rows)];
}

// The least of each objective: as figures for one front, and as a table for several.
function drawBestPoints(parent, sweep, counts) {
    const objectives = [['time', 's', row => row.time_s], ['energy', 'J', row => row.energy_j], ['ED²', 'J s²', ed2Of]];
    const finished = sweep.rows.filter(isFinished);
    if (finished.length && !finished.some(row => isNumber(row.energy_j)))
        warning(parent, 'The energy is not known,', 'since a processor has no power model. Only time is compared.');
    else if (finished.some(row => !isNumber(row.energy_j)))
        warning(parent, 'The energy of some points is not known,', 'since a processor has no power model.');
    if (finished.length && finished.every(row => row.missed_deadlines > 0))
        warning(parent, 'Every point misses deadlines.');
    if (sweep.late.size)
        note(
            parent,
            `${counted(sweep.late.size, 'late point')} cannot be best: their frames are later than any on the front.`);
    const bestOf = (rows, figure) => lowest(rows.filter(row => row.pareto), figure);
    const headline = ([name, unit, figure]) => {
        const best = bestOf(sweep.rows, figure);
        const remarks = best ? sweep.axes.slice(0, 4).map(each => settingsText([each], best)) : [];
        return [
            `Least ${name}`, amount(best && figure(best), unit), ...sweep.axes.length > 4 ? [] : remarks,
            best && missesText(best)
        ];
    };
    const isOneFront = !sweep.apart.length && !sweep.isGroupingLost;
    const steadiest = lowest(finished, row => times(row.sustained_last_hz, -1));
    const sustained = steadiest ?
        [['Best sustained', perSecond(steadiest.sustained_last_hz), settingsText(sweep.axes, steadiest)]] :
        [];
    figures(parent, [...isOneFront ? [...sustained, ...objectives.map(headline)] : [], ...counts]);
    if (!sweep.apart.length) return;
    const leastOf = figure => group => least(group.rows.filter(row => row.pareto).map(row => figure(row)));
    const columns = [
        [sweep.apart.join(', '), group => group.name],
        ...objectives.map(([name, unit, figure]) => [`Least ${name} (${unit})`, leastOf(figure)]),
        ['On its front', group => group.rows.filter(row => row.pareto).length]
    ];
    table(parent, filledColumns(columns, sweep.groups), sweep.groups);
}

// What the charts and the table share.
// Runs of one duration differ in how much they get done, so they are compared by one iteration.
function perIteration(row) {
    if (!isNumber(row.sustained_mean_hz)) return row;
    const each = figure => ratio(figure, row.sustained_mean_hz * row.time_s);
    const noSpread = {time_low_s: null, energy_low_j: null};
    return {...row, time_s: each(row.time_s), energy_j: each(row.energy_j), ...noSpread};
}

function gatherSweep(result) {
    const {axes, rows} = result;
    const apart = axesApart(result);
    const groups = groupsOf(rows, apart ?? []);
    return {
        axes,
        rows,
        apart: (apart ?? []).map(each => each.key),
        groups,
        late: new Set(groups.flatMap(lateRowsOf)),
        isGroupingLost: apart === null,
        figures: Object.fromEntries(filledColumns(Object.entries(sweepFigures), rows)),
        chosen: null
    };
}

function drawSweep(parent, part) {
    const {points, statuses, has_all_rows: hasAllRows} = part.result;
    const rows = part.result.rows.map(perIteration);
    const sweep = gatherSweep({...part.result, rows});
    const stops = Object.entries(statuses).filter(([status]) => !isFinished({status}));
    const stopped = sum(stops.map(([, count]) => count));
    add(parent, 'h1', {}, sweepTitle(part));
    note(
        parent,
        `${counted(points, 'simulated point')}.` +
            (hasAllRows ? '' : ' So many do not fit a page, which shows only the fronts.'));
    if (rows.some(row => isNumber(row.sustained_mean_hz)))
        note(parent, 'The runs have a duration, so time and energy are those of one iteration or frame, on average.');
    noteExcursions(parent, part.result.trust);
    if (stopped === points)
        warning(parent, 'No point finished.');
    else if (part.result.within_limits === false)
        warning(parent, 'No point is within the limits on frames;', 'the nearest are shown.');
    if (sweep.isGroupingLost)
        warning(parent, 'These points lie on several fronts,', 'but the file does not say which axes part them.');
    for (const each of sweep.axes.filter(candidate => candidate.changes_nothing))
        warning(parent, `Varying ${each.key} changes nothing.`);
    drawBestPoints(parent, sweep, [
        [sweep.apart.length ? 'On the fronts' : 'On the front', number(rows.filter(row => row.pareto).length)],
        ['Did not finish', number(stopped), ...stops.map(([status, count]) => `${count} ${status}`)]
    ]);
    const hasCommands = rows.some(row => 'command' in row);
    if (!hasCommands && rows.length)
        note(parent, 'This file holds no commands. Run the sweep again for one that does.');
    const command =
        element('pre', {className: 'command sticky'}, 'Choose a point or a row for the command that reproduces it.');
    if (hasCommands) parent.append(command);
    sweep.pick = row => listed.choose(row);
    if (stopped !== points && sweep.axes.length) {
        // Lines and cells drawn from the fronts alone would not be the sweep's.
        if (hasAllRows) drawSweepLines(parent, sweep);
        const columns = add(parent, 'div', {className: 'columns'});
        if (hasAllRows && sweep.axes.length > 1) drawHeatMap(columns, sweep);
        drawFronts(columns, sweep);
    }
    heading(parent, 'Points', 'A heading sorts the rows. Tab and the arrow keys move among them.');
    const pick = row => {
        sweep.chosen = row;
        command.textContent = row.command || `No command: ${row.cause}`;
        for (const canvas of parent.querySelectorAll('.chart canvas')) Chart.getChart(canvas).draw();
    };
    const fastestFirst =
        group => [...group.rows].sort((a, b) => (a.time_s ?? Number.MAX_VALUE) - (b.time_s ?? Number.MAX_VALUE));
    const listed = table(
        parent, sweepColumns(sweep), sweep.groups.flatMap(fastestFirst),
        {pick, isMarked: row => !isFinished(row) || sweep.late.has(row)});
    drawTrust(parent, part.result);
}
