// Keys, and charts saved as pictures. An entry of a key has a `label`, and may have a `tint` with a `dash` for a
// line, or a `fill` for an area.

const swatchPx = {
    width: 22,
    height: 12
};

function strokeLine(context, left, top, right, bottom) {
    context.beginPath();
    context.moveTo(left, top);
    context.lineTo(right, bottom);
    context.stroke();
}

function paintSwatch(context, {tint, dash = [], fill}, left, top) {
    context.save();
    if (fill) {
        context.fillStyle = fill;
        context.fillRect(left, top, swatchPx.width, swatchPx.height);
    } else {
        Object.assign(context, {strokeStyle: tint, lineWidth: 2.5}).setLineDash(dash);
        const middle = top + swatchPx.height / 2;
        strokeLine(context, left, middle, left + swatchPx.width, middle);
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
function whileScaled(chart, scale, use) {
    const redraw = (devicePixelRatio, filter) => {
        chart.options.devicePixelRatio = devicePixelRatio;
        chart.options.plugins.legend.labels.filter = filter;
        chart.tooltip?.setActiveElements([], {});
        chart.resize();
        chart.update();
    };
    redraw(scale, item => !item.hidden);
    try {
        return use();
    } finally {
        redraw(window.devicePixelRatio, () => true);
    }
}

// Stacks `sheets`, each a `chart` under its `key`, and gives each the tops of the two.
function layOutSheets(sheets) {
    const widthPx = greatest(sheets.map(sheet => sheet.chart.width));
    let heightPx = 0;
    const placed = sheets.map(({chart, key}) => {
        const {entries, heightPx: keyPx} = layOutKey(key, widthPx);
        const keyTop = heightPx;
        heightPx += keyPx + chart.height;
        return {chart, entries, keyTop, chartTop: keyTop + keyPx};
    });
    return {placed, widthPx, heightPx};
}

function paintKey(context, {entries, keyTop}, widthPx) {
    Object.assign(context, {fillStyle: ink, font: keyFont, textBaseline: 'top'});
    for (const entry of entries) {
        const top = keyTop + entry.top + 4;
        if (entry.indent) paintSwatch(context, entry, entry.left, top);
        context.fillText(entry.label, entry.left + entry.indent, top, widthPx - 2 * entry.indent - 16);
    }
}

// At three times the screen's resolution.
function pngAddress({placed, widthPx, heightPx}) {
    const scale = 3;
    const picture = element('canvas', {width: scale * widthPx, height: scale * heightPx});
    const context = Object.assign(picture.getContext('2d'), {fillStyle: '#fff'});
    context.scale(scale, scale);
    context.fillRect(0, 0, widthPx, heightPx);
    for (const sheet of placed) {
        const {chart, chartTop} = sheet;
        paintKey(context, sheet, widthPx);
        whileScaled(chart, scale, () => context.drawImage(chart.canvas, 0, chartTop, chart.width, chart.height));
    }
    return picture.toDataURL();
}

function svgAddress({placed, widthPx, heightPx}, title) {
    const context = element('canvas').getContext('2d');
    const layers = placed.flatMap(sheet => {
        const {chart, chartTop} = sheet;
        // The update drops the paths that lines keep. It may put off its own drawing until the next frame.
        const paint = () => {
            chart.update();
            chart.draw();
        };
        return [
            {top: 0, shapes: SvgRecorder.record(context, () => paintKey(context, sheet, widthPx))},
            {top: chartTop, shapes: whileScaled(chart, 1, () => SvgRecorder.record(chart.ctx, paint))}
        ];
    });
    return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svgDocument(title, widthPx, heightPx, layers))}`;
}

// `sheetsOf` gives the sheets as they are when a button is pressed.
function addSaveButtons(parent, title, sheetsOf) {
    for (const [format, addressOf] of Object.entries({png: pngAddress, svg: svgAddress})) {
        const download = `${title.replace(/\W+/g, '-')}.${format}`;
        const save = () => element('a', {download, href: addressOf(layOutSheets(sheetsOf()), title)}).click();
        add(parent, 'button', {onclick: save}, `Save ${format.toUpperCase()}`);
    }
}
