// What all charts share. The colours are Okabe and Ito's, and viridis, which colour-blind readers tell apart.

const palette = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#000000'];
const colour = index => palette[index % palette.length];
const dashes = index => [[], [6, 3], [2, 2]][Math.floor(index / palette.length) % 3];
const ink = '#1c2329';

function viridis(share) {
    const stops = [[68, 1, 84], [59, 82, 139], [33, 145, 140], [94, 201, 98], [253, 231, 37]];
    const at = Math.min(Math.max(share || 0, 0), 0.9999) * (stops.length - 1);
    const [low, high] = [stops[Math.floor(at)], stops[Math.floor(at) + 1]];
    return `rgb(${low.map((value, i) => Math.round(value + (at % 1) * (high[i] - value)))})`;
}

Object.assign(Chart.defaults, {animation: false, maintainAspectRatio: false, color: '#39434c', locale: 'en'});
Chart.defaults.font.family = 'system-ui, sans-serif';

const axis = (title, more = {}) => ({
    type: 'linear',
    title: {display: true, text: title},
    grid: {color: '#e9edf0'},
    ticks: {callback: value => number(value, 7)},
    ...more
});

// Stacks the charts in one picture, at three times the screen's resolution and with their legends.
function savePng(charts, name) {
    const scale = 3;
    const picture = element('canvas', {
        width: scale * greatest(charts.map(chart => chart.width)),
        height: scale * charts.reduce((sum, chart) => sum + chart.height, 0)
    });
    const context = picture.getContext('2d');
    context.fillStyle = '#fff';
    context.fillRect(0, 0, picture.width, picture.height);
    let top = 0;
    for (const chart of charts) {
        const redraw = (ratio, hasLegend) => {
            chart.options.devicePixelRatio = ratio;
            chart.options.plugins.legend.display = hasLegend;
            chart.resize();
            chart.update();
        };
        const hadLegend = chart.options.plugins.legend.display;
        redraw(scale, hadLegend || chart.hasOwnLegend === true);
        context.drawImage(chart.canvas, 0, top);
        top += scale * chart.height;
        redraw(window.devicePixelRatio, hadLegend);
    }
    element('a', {download: `${name.replace(/\W+/g, '-')}.png`, href: picture.toDataURL()}).click();
}

function newChart(parent, heightPx, label, config) {
    const frame = add(parent, 'div', {className: 'chart'});
    frame.style.height = `${heightPx}px`;
    return new Chart(add(frame, 'canvas', {ariaLabel: label}), config);
}

// A titled chart with a row for controls. `draw(config)` replaces it.
function plot(parent, title, note, heightPx = 360) {
    const box = add(parent, 'section');
    heading(box, title, note);
    const controls = add(box, 'div', {className: 'controls'});
    let chart = null;
    add(controls, 'button', {onclick: () => savePng([chart], title)}, 'Save PNG');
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

// One row for each label. `series` are [name, values], and a value may be a [low, high] range.
function bars(labels, series, x) {
    return {
        type: 'bar',
        data: {
            labels,
            datasets: series.map(
                ([label, data], i) => ({label, data, backgroundColor: colour(i), minBarLength: 2, maxBarThickness: 22}))
        },
        options: {
            indexAxis: 'y',
            scales: {x, y: {ticks: {autoSkip: false}, grid: {display: false}}},
            plugins: {legend: {display: series.length > 1, position: 'bottom'}}
        }
    };
}

// `sets` are [name, points with measured x and predicted y].
function predictedAgainstMeasured(parent, title, note, unit, sets) {
    const values = sets.flatMap(([, points]) => points.flatMap(point => [point.x, point.y])).filter(value => value > 0);
    if (!values.length) return;
    const ends = [0.9 * least(values), 1.1 * greatest(values)];
    const type = ends[1] > 30 * ends[0] ? 'logarithmic' : 'linear';
    const scale = name =>
        axis(`${name} (${unit})`, {type, ticks: {maxTicksLimit: 8, callback: value => number(value)}});
    const exact = markers(
        'no error', ends.map(x => ({x, y: x})), '#8895a0',
        {showLine: true, pointRadius: 0, borderWidth: 1, pointStyle: 'line'});
    const shapes = ['circle', 'triangle', 'rect'];
    const points = sets.map(([name, data], i) => markers(name, data, colour(i), {pointStyle: shapes[i % 3]}));
    plot(parent, title, note).draw(scatter([...points, exact], scale('Measured'), scale('Twin')));
}
