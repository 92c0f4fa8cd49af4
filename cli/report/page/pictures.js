// Keys, and charts saved as pictures. An entry of a key has a `label`, and may have a `tint` with a `dash` for a
// line, or a `fill` for an area.

const swatchPx = {
    width: 22,
    height: 12
};

function paintSwatch(context, {tint, dash = [], fill}, left, top) {
    context.save();
    if (fill) {
        context.fillStyle = fill;
        context.fillRect(left, top, swatchPx.width, swatchPx.height);
    } else {
        Object.assign(context, {strokeStyle: tint, lineWidth: 2.5}).setLineDash(dash);
        context.stroke(new Path2D(`M${left} ${top + swatchPx.height / 2}h${swatchPx.width}`));
    }
    context.restore();
}

function swatch(entry) {
    const canvas = element('canvas', {className: 'swatch', ...swatchPx});
    paintSwatch(canvas.getContext('2d'), entry, 0, 0);
    return canvas;
}

const keyFont = '12px system-ui, sans-serif';
const keyRowPx = 18;

// Gives each entry its place in rows of `widthPx`. One without a swatch is a caption, and has a row to itself.
function layOutKey(key, widthPx) {
    const [marginPx, gapPx] = [8, 18];
    const context = Object.assign(element('canvas').getContext('2d'), {font: keyFont});
    let [left, top] = [Infinity, -keyRowPx];
    const entries = key.map(entry => {
        const indent = entry.tint || entry.fill ? swatchPx.width + 4 : 0;
        const width = indent ? indent + context.measureText(entry.label).width : widthPx;
        if (left + width > widthPx) [left, top] = [marginPx, top + keyRowPx];
        const placed = {...entry, left, top, indent};
        left += width + gapPx;
        return placed;
    });
    return {entries, heightPx: top + keyRowPx};
}

// Calls `use` while a chart is drawn at `scale` times its size, with no hidden line in its legend.
function whileEnlarged(chart, scale, use) {
    const redraw = (devicePixelRatio, filter) => {
        chart.options.devicePixelRatio = devicePixelRatio;
        chart.options.plugins.legend.labels.filter = filter;
        chart.tooltip?.setActiveElements([], {});
        chart.resize();
        chart.update();
    };
    redraw(scale, item => !item.hidden);
    use();
    redraw(window.devicePixelRatio, () => true);
}

// Stacks charts in one picture, at three times the screen's resolution. Each sheet is a `chart` under its `key`.
function savePng(sheets, name) {
    const scale = 3;
    const widthPx = greatest(sheets.map(sheet => sheet.chart.width));
    const keys = sheets.map(sheet => layOutKey(sheet.key, widthPx));
    const heightPx = sum(sheets.map((sheet, i) => keys[i].heightPx + sheet.chart.height));
    const picture = element('canvas', {width: scale * widthPx, height: scale * heightPx});
    const context = Object.assign(picture.getContext('2d'), {fillStyle: '#fff', font: keyFont, textBaseline: 'top'});
    context.scale(scale, scale);
    context.fillRect(0, 0, widthPx, heightPx);
    context.fillStyle = ink;
    sheets.forEach(({chart}, i) => {
        for (const entry of keys[i].entries) {
            if (entry.indent) paintSwatch(context, entry, entry.left, entry.top + 4);
            context.fillText(entry.label, entry.left + entry.indent, entry.top + 4, widthPx - 2 * entry.indent - 16);
        }
        whileEnlarged(
            chart, scale, () => context.drawImage(chart.canvas, 0, keys[i].heightPx, chart.width, chart.height));
        context.translate(0, keys[i].heightPx + chart.height);
    });
    element('a', {download: `${name.replace(/\W+/g, '-')}.png`, href: picture.toDataURL()}).click();
}
