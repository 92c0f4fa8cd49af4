// What is painted under and over a chart's lines, as plug-ins of Chart.js.

const labelFont = '11px system-ui, sans-serif';
const labelHeightPx = 14;

// Paints within a chart's axes. `paint` gets the context, the two scales and the chart.
const layer = hook => (id, paint) => ({
    id,
    [hook](chart) {
        const {ctx, chartArea: area, scales} = chart;
        ctx.save();
        ctx.beginPath();
        ctx.rect(area.left, area.top, area.width, area.height);
        ctx.clip();
        ctx.font = labelFont;
        paint(ctx, scales.x, scales.y, chart);
        ctx.restore();
    }
});
const backdrop = layer('beforeDraw');
const underlay = layer('beforeDatasetsDraw');
const overlay = layer('afterDatasetsDraw');

// Writes `text` on white, ending at `right`, and moves it inside the axes if need be. Returns where it starts.
function paintLabel(ctx, x, y, text, right, top) {
    const width = ctx.measureText(text).width + 6;
    const left = Math.max(Math.min(right, x.right) - width, x.left);
    const within = Math.max(Math.min(top, y.bottom - labelHeightPx), y.top);
    ctx.fillStyle = '#ffffffd0';
    ctx.fillRect(left, within, width, labelHeightPx);
    Object.assign(ctx, {fillStyle: ink, textBaseline: 'middle'}).fillText(text, left + 3, within + labelHeightPx / 2);
    return left;
}

const throttledFill = '#fbe3c4';
const partlyThrottledFill = '#fef5ea';

// Stretches that are too close to tell apart would only make stripes, so they join as one that is partly throttled.
const shading = stretches => backdrop('shading', (ctx, x, y) => {
    const narrowestGapPx = 4;
    const runs = [];
    for (const {from, to, isPartial} of stretches.filter(each => each.to >= x.min && each.from <= x.max)) {
        const [left, right] = [from, to].map(time => x.getPixelForValue(time));
        const last = runs.at(-1);
        if (last && left - last.right < narrowestGapPx) {
            last.right = Math.max(last.right, right);
        } else {
            runs.push({left, right, solids: []});
        }
        if (!isPartial) runs.at(-1).solids.push([left, right]);
    }
    const fill = (fillStyle, left, right) =>
        Object.assign(ctx, {fillStyle}).fillRect(left, y.top, Math.max(right - left, 1), y.height);
    for (const {left, right, solids} of runs) {
        fill(partlyThrottledFill, left, right);
        for (const [from, to] of solids) {
            if (to - from >= narrowestGapPx || solids.length === 1) fill(throttledFill, from, to);
        }
    }
});

// Level lines, each with a `value` and a `label`. The labels stand side by side, so that none covers another.
const rules = lines => overlay('rules', (ctx, x, y) => {
    const shown = lines.filter(line => line.value >= y.min && line.value <= y.max);
    Object.assign(ctx, {strokeStyle: ink, lineWidth: 1}).setLineDash([5, 4]);
    for (const top of shown.map(line => y.getPixelForValue(line.value))) strokeLine(ctx, x.left, top, x.right, top);
    let right = x.right;
    for (const {value, label} of shown) {
        if (right - ctx.measureText(label).width < x.left) right = x.right;
        right = paintLabel(ctx, x, y, label, right, y.getPixelForValue(value) - labelHeightPx - 1) - 8;
    }
});

function paintRing(ctx, left, top) {
    for (const [strokeStyle, lineWidth] of [['#fff', 4], [ink, 1.5]]) {
        ctx.beginPath();
        ctx.arc(left, top, 8, 0, 2 * Math.PI);
        Object.assign(ctx, {strokeStyle, lineWidth}).stroke();
    }
}

// Rings, each around a point `x`, `y` with a `label`.
const rings = marks => overlay('rings', (ctx, x, y) => {
    for (const mark of marks.filter(each => each.x >= x.min && each.x <= x.max)) {
        const [left, top] = [x.getPixelForValue(mark.x), y.getPixelForValue(mark.y)];
        const width = ctx.measureText(mark.label).width + 20;
        paintRing(ctx, left, top);
        if (mark.label)
            paintLabel(
                ctx, x, y, mark.label, left - width < x.left ? left + width : left - 12, top - labelHeightPx / 2);
    }
});

const visibleDatasets = chart => chart.data.datasets.filter((_, i) => chart.isDatasetVisible(i));

// The range of the samples behind each line that is a mean.
const bands = underlay('bands', (ctx, x, y, chart) => {
    for (const {band, borderColor} of visibleDatasets(chart)) {
        ctx.beginPath();
        for (const {from, x: to, low, high} of band) {
            const [left, top] = [x.getPixelForValue(from), y.getPixelForValue(high)];
            ctx.rect(left, top, Math.max(x.getPixelForValue(to) - left, 1), y.getPixelForValue(low) - top);
        }
        Object.assign(ctx, {fillStyle: borderColor, globalAlpha: 0.22}).fill();
    }
});

// Each bar's figure after its end, since a short bar cannot be read beside long ones.
const barFigures = {
    id: 'figures',
    afterDatasetsDraw(chart) {
        const ctx = chart.ctx;
        ctx.save();
        Object.assign(ctx, {font: '9px system-ui, sans-serif', fillStyle: ink, textBaseline: 'middle'});
        for (const {index, data: drawn} of chart.getSortedVisibleDatasetMetas()) {
            chart.data.datasets[index].data.forEach((value, i) => {
                if (isNumber(value)) ctx.fillText(number(value, 3), drawn[i].x + 3, drawn[i].y);
            });
        }
        ctx.restore();
    }
};

// A remark in the margin over a chart's right corner. `textOf` gets the chart.
const cornerNote = textOf => ({
    id: 'corner',
    afterDraw(chart) {
        const {ctx, chartArea: area} = chart;
        ctx.save();
        Object.assign(ctx, {font: labelFont, fillStyle: ink, textAlign: 'right', textBaseline: 'bottom'});
        ctx.fillText(textOf(chart), area.right, area.top - 1);
        ctx.restore();
    }
});

function thinningText(chart, hasBands) {
    const mostNamed = 3;
    const banded = visibleDatasets(chart).filter(dataset => dataset.band.some(({low, high}) => low < high));
    if (!banded.length) return '';
    const lines =
        banded.length > mostNamed ? `${banded.length} lines` : banded.map(dataset => dataset.label).join(', ');
    const usualS = ({band}) => band.map(({from, x}) => x - from).sort((a, b) => a - b)[band.length >> 1];
    const lengths = distinct([least, greatest].map(end => amount(end(banded.map(usualS)), 's', 2))).join(' to ');
    const shown = `the mean of each ${lengths}${hasBands ? ', with a band for the range' : ''}`;
    const isThinned = banded.some(dataset => dataset.signal.isThinned);
    return isThinned ? `Thinned (${lines}): ${shown}` : `Dense (${lines}): ${shown}. Zoom in for the samples`;
}
