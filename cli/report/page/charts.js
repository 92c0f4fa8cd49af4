// What all charts share.

Object.assign(Chart.defaults, {animation: false, maintainAspectRatio: false, color: '#39434c', locale: 'en'});
Chart.defaults.font.family = 'system-ui, sans-serif';

const axis = (title, more = {}) => ({
    type: 'linear',
    title: {display: true, text: title},
    grid: {color: '#e9edf0'},
    ticks: {callback: value => number(value, 7)},
    ...more
});

// Ticks at round values, for an axis that ends where its data do. Those of Chart.js would count from its end.
function roundTicks(min, max, lengthPx) {
    const narrowestPx = 18;
    const leastStep = (max - min) * narrowestPx / lengthPx;
    const step =
        [1, 2, 5, 10].map(digit => digit * 10 ** Math.floor(Math.log10(leastStep))).find(each => each >= leastStep);
    const first = Math.ceil(min / step);
    return Array.from({length: Math.floor(max / step) - first + 1}, (_, i) => ({value: (first + i) * step}));
}

function newChart(parent, heightPx, label, config) {
    const frame = add(parent, 'div', {className: 'chart'});
    frame.style.height = `${heightPx}px`;
    return new Chart(add(frame, 'canvas', {ariaLabel: label}), config);
}

// A titled chart with a row for controls. `draw(config)` replaces it.
function plot(parent, title, caption, heightPx = 360) {
    const box = add(parent, 'section');
    heading(box, title, caption);
    const controls = add(box, 'div', {className: 'controls'});
    let chart = null;
    const captions = () => {
        const choices = [...controls.querySelectorAll('label:not([hidden])')];
        // The axes and the key already name the other choices.
        const chosen = choices.flatMap(label => label.dataset.caption ?? []);
        return [title, ...chosen, caption].filter(Boolean).map(label => ({label}));
    };
    addSaveButtons(controls, title, () => [{chart, key: captions()}]);
    function draw(config) {
        chart?.canvas.parentNode.remove();
        chart?.destroy();
        chart = newChart(box, heightPx, title, config);
    }
    return {controls, draw};
}

// Points may carry a `label` for their tooltip, and a `row` that a click hands to `pick`.
function scatter(datasets, x, y, {pick, legend = true} = {}) {
    const pointAt = (chart, item) => chart.data.datasets[item.datasetIndex].data[item.index];
    return {
        type: 'scatter',
        data: {datasets},
        options: {
            scales: {x, y},
            interaction: {mode: 'nearest', intersect: false},
            onClick: (event, items, chart) => {
                if (pick && items.length) pick(pointAt(chart, items[0]).row);
            },
            plugins: {
                legend: {display: legend, position: 'bottom', labels: {usePointStyle: true, boxWidth: 8, boxHeight: 8}},
                tooltip: {
                    filter: (item, i) => i < 3,
                    callbacks: {label: ({raw}) => raw.label ?? `${number(raw.x)}, ${number(raw.y)}`}
                }
            }
        }
    };
}

const markers = (label, data, tint, more = {}) =>
    ({label, data, borderColor: tint, backgroundColor: tint, pointRadius: 4, ...more});

const barsHeightPx = (rows, series = 1) => 90 + rows * (10 + 10 * series);

// One row for each label. `series` are [name, values], and a value may be a [low, high] range.
function bars(labels, series, x) {
    return {
        type: 'bar',
        data: {
            labels,
            datasets: series.map(([label, data], i) => ({label, data, backgroundColor: colour(i), maxBarThickness: 22}))
        },
        options: {
            indexAxis: 'y',
            scales: {x, y: {ticks: {autoSkip: false}, grid: {display: false}}},
            plugins: {legend: {display: series.length > 1, position: 'bottom'}}
        }
    };
}

// An axis on which all of `values` can be told apart: logarithmic if they span a wide range.
function wideAxis(title, values) {
    const widestLinearRatio = 30;
    if (!(least(values) > 0 && greatest(values) > widestLinearRatio * least(values))) return axis(title);
    const callback = value => /^[125]e/.test(value.toExponential()) ? number(value) : null;
    return axis(title, {type: 'logarithmic', ticks: {callback, maxRotation: 0}});
}

// `sets` are [name, points with measured x and predicted y].
function predictedAgainstMeasured(parent, title, caption, unit, sets) {
    const values = sets.flatMap(([, points]) => points.flatMap(point => [point.x, point.y])).filter(isNumber);
    if (!values.length) return;
    const ends = [least(values), greatest(values)].map((end, i) => end + (i ? 0.1 : -0.1) * Math.abs(end));
    const scale = name => wideAxis(`${name} (${unit})`, ends);
    const exact = markers(
        'no error', ends.map(x => ({x, y: x})), '#8895a0',
        {showLine: true, pointRadius: 0, borderWidth: 1, pointStyle: 'line'});
    const shapes = ['circle', 'triangle', 'rect'];
    const points = sets.map(([name, data], i) => markers(name, data, colour(i), {pointStyle: shapes[i % 3]}));
    plot(parent, title, caption).draw(scatter([...points, exact], scale('Measured'), scale('Twin')));
}
