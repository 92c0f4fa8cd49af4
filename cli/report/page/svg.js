// Turns what is painted on a canvas into an SVG picture of paths and text.

const svgNumber = value => String(Math.round(100 * value) / 100);
const svgNumbers = (...values) => values.map(svgNumber).join(' ');

// XML has no way to write these characters, not even as references.
const xmlText = text => text.replace(/[\t\n\f\r]/g, ' ').replace(/[\0-\x1f\ud800-\udfff\ufffe\uffff]/gu, '\ufffd');

function svgElement(tag, attributes = {}, ...children) {
    const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.append(...children);
    return node;
}

// Stands in for Path2D, which cannot be read back. Charts turn only their text, so a path needs no transform.
class SvgPath {
    static methods = ['moveTo', 'lineTo', 'quadraticCurveTo', 'bezierCurveTo', 'rect', 'arc', 'ellipse', 'closePath'];

    steps = [];
    // Where the last step ended and which way it went, if it was a line.
    pen = null;

    get text() {
        return this.steps.join('');
    }

    step(letter, ...values) {
        // A canvas too ignores a point that is not finite.
        if (!values.every(isNumber)) return;
        this.steps.push(letter + svgNumbers(...values));
        this.pen = null;
    }

    moveTo(x, y) {
        this.step('M', x, y);
    }

    // Level or upright steps that go on in one direction become one, which makes a trace several times smaller.
    lineTo(...point) {
        if (!point.every(isNumber)) return;
        const [x, y] = point.map(svgNumber).map(Number);
        const pen = this.pen;
        const [across, down] = pen ? [Math.sign(x - pen.x), Math.sign(y - pen.y)] : [NaN, NaN];
        if (across === 0 && down === 0) return;
        if (across * down === 0 && across === pen.across && down === pen.down) this.steps.pop();
        if (down === 0)
            this.step('H', x);
        else if (across === 0)
            this.step('V', y);
        else
            this.step(this.steps.length ? 'L' : 'M', x, y);
        this.pen = {x, y, across, down};
    }

    quadraticCurveTo(...values) {
        this.step('Q', ...values);
    }

    bezierCurveTo(...values) {
        this.step('C', ...values);
    }

    closePath() {
        if (this.steps.length) this.step('z');
    }

    rect(x, y, width, height) {
        if (![x, y, width, height].every(isNumber)) return;
        this.steps.push(`M${svgNumbers(x, y)}h${svgNumber(width)}v${svgNumber(height)}h${svgNumber(-width)}z`);
        this.pen = null;
    }

    arc(x, y, radius, ...angles) {
        this.ellipse(x, y, radius, radius, 0, ...angles);
    }

    // In two halves, since one arc of SVG cannot be a whole turn.
    ellipse(x, y, across, down, rotation, from, to, isBackward = false) {
        const [turn, sign] = [2 * Math.PI, isBackward ? -1 : 1];
        const asked = sign * (to - from);
        const sweep = sign * (asked >= turn ? turn : (asked % turn + turn) % turn);
        const at = angle => [x + across * Math.cos(angle), y + down * Math.sin(angle)];
        this.lineTo(...at(from));
        for (const share of [0.5, 1])
            this.step('A', across, down, 0, 0, Number(!isBackward), ...at(from + share * sweep));
    }
}

// Takes the place of a context's painting methods. The context itself still keeps the colours, fonts and transforms.
class SvgRecorder {
    constructor(context) {
        // A shape has a `tag`, its own `attributes`, a `style`, the `clipPaths` that cut it, and any `text`.
        Object.assign(this, {context, shapes: [], path: new SvgPath(), clipPaths: [], saved: []});
    }

    // The shapes that `paint` would have put on `context`, which must not be scaled.
    static record(context, paint) {
        const recorder = new SvgRecorder(context);
        const own = [
            'save', 'restore', 'clip', 'beginPath', 'clearRect', 'fill', 'stroke', 'fillRect', 'strokeRect', 'fillText'
        ];
        for (const name of own) context[name] = (...values) => recorder[name](...values);
        for (const name of SvgPath.methods) context[name] = (...values) => recorder.path[name](...values);
        const realPath = window.Path2D;
        window.Path2D = SvgPath;
        try {
            paint();
        } finally {
            window.Path2D = realPath;
            for (const name of [...own, ...SvgPath.methods]) delete context[name];
        }
        return recorder.shapes;
    }

    save() {
        this.saved.push(this.clipPaths);
        CanvasRenderingContext2D.prototype.save.call(this.context);
    }

    restore() {
        this.clipPaths = this.saved.pop() ?? [];
        CanvasRenderingContext2D.prototype.restore.call(this.context);
    }

    clip() {
        this.clipPaths = [...this.clipPaths, this.path.text];
    }

    beginPath() {
        this.path = new SvgPath();
    }

    // A chart clears only its whole canvas.
    clearRect() {
        this.shapes = [];
    }

    // The attributes of the present 'fill' or 'stroke', or null if it is transparent. A context gives a colour as
    // #rrggbb or rgba(), and drawing programs know only the first.
    paintOf(kind) {
        const given = this.context[`${kind}Style`];
        const [red, green, blue, alpha = 1] = given.startsWith('#') ? [] : given.match(/[\d.]+/g).map(Number);
        const hex = () => '#' + [red, green, blue].map(byte => byte.toString(16).padStart(2, '0')).join('');
        const opacity = alpha * this.context.globalAlpha;
        if (opacity === 0) return null;
        const paint = {[kind]: red === undefined ? given : hex()};
        if (opacity < 1) paint[`${kind}-opacity`] = svgNumber(opacity);
        return paint;
    }

    addPath(path, style) {
        this.shapes.push({tag: 'path', attributes: {d: path.text}, style, clipPaths: this.clipPaths, path});
    }

    fill() {
        this.fillPath(this.path);
    }

    fillPath(path) {
        const style = this.paintOf('fill');
        if (style && path.steps.length) this.addPath(path, style);
    }

    stroke(path = this.path) {
        const paint = this.paintOf('stroke');
        if (!paint || !path.steps.length) return;
        const {lineWidth, lineCap, lineJoin} = this.context;
        const dash = this.context.getLineDash();
        const style = {...paint, 'stroke-width': svgNumber(lineWidth)};
        if (dash.length) style['stroke-dasharray'] = svgNumbers(...dash);
        if (lineCap !== 'butt') style['stroke-linecap'] = lineCap;
        if (lineJoin !== 'miter') style['stroke-linejoin'] = lineJoin;
        // A marker's outline joins its fill, so that it is one object to whoever edits the picture.
        const last = this.shapes.at(-1);
        if (last?.path === path && !last.style.stroke)
            Object.assign(last.style, style);
        else
            this.addPath(path, {fill: 'none', ...style});
    }

    static rectangle(...box) {
        const path = new SvgPath();
        path.rect(...box);
        return path;
    }

    fillRect(...box) {
        this.fillPath(SvgRecorder.rectangle(...box));
    }

    strokeRect(...box) {
        this.stroke(SvgRecorder.rectangle(...box));
    }

    // How far the letters' baseline is under the y of a text. Drawing programs ignore SVG's attribute for that.
    baselineDrop() {
        const {context, context: {textBaseline}} = this;
        const ascent = baseline =>
            Object.assign(context, {textBaseline: baseline}).measureText('x').actualBoundingBoxAscent;
        return ascent('alphabetic') - ascent(textBaseline);
    }

    fillText(given, x, y, widestPx = Infinity) {
        const [text, paint, context] = [xmlText(String(given)), this.paintOf('fill'), this.context];
        if (!paint || !text.trim() || !isNumber(x + y)) return;
        const [, weight, size, family] = context.font.match(/(bold )?([\d.]+)px (.*)/);
        const anchor = {center: 'middle', right: 'end', end: 'end'}[context.textAlign] ?? 'start';
        const style = {...paint, 'font-size': size, 'font-family': family, 'text-anchor': anchor};
        if (weight) style['font-weight'] = 'bold';
        const matrix = context.getTransform();
        const place = matrix.transformPoint({x, y: y + this.baselineDrop()});
        const attributes = {x: svgNumber(place.x), y: svgNumber(place.y)};
        const degrees = Math.atan2(matrix.b, matrix.a) * 180 / Math.PI;
        if (degrees) attributes.transform = `rotate(${svgNumbers(degrees, place.x, place.y)})`;
        if (context.measureText(text).width > widestPx)
            Object.assign(attributes, {textLength: svgNumber(widestPx), lengthAdjust: 'spacingAndGlyphs'});
        this.shapes.push({tag: 'text', attributes, style, clipPaths: this.clipPaths, text});
    }
}

// The file's text. Each of `layers` has recorded `shapes`, and the `top` at which they go.
function svgDocument(title, widthPx, heightPx, layers) {
    const [width, height] = [widthPx, heightPx].map(svgNumber);
    const definitions = svgElement('defs');
    const picture = svgElement(
        'svg', {width, height, viewBox: `0 0 ${width} ${height}`}, svgElement('title', {}, xmlText(title)), definitions,
        svgElement('rect', {width, height, fill: '#fff'}));
    picture.setAttributeNS('http://www.w3.org/XML/1998/namespace', 'xml:space', 'preserve');
    const clipIds = new Map();
    const addClipped = (parent, d) => {
        if (!clipIds.has(d)) {
            clipIds.set(d, `clip${clipIds.size}`);
            definitions.append(svgElement('clipPath', {id: clipIds.get(d)}, svgElement('path', {d})));
        }
        return parent.appendChild(svgElement('g', {'clip-path': `url(#${clipIds.get(d)})`}));
    };
    for (const {shapes, top} of layers) {
        const layer = picture.appendChild(svgElement('g', {transform: `translate(0 ${svgNumber(top)})`}));
        // Neighbours that look alike share a group, which states their clip and their style once.
        let [clipped, styled, lastClips, lastStyle] = [];
        for (const {tag, attributes, style, clipPaths, text} of shapes) {
            const [clips, look] = [clipPaths.join(), JSON.stringify(style)];
            if (clips !== lastClips) clipped = clipPaths.reduce(addClipped, layer);
            if (clips !== lastClips || look !== lastStyle) styled = clipped.appendChild(svgElement('g', style));
            [lastClips, lastStyle] = [clips, look];
            styled.append(svgElement(tag, attributes, ...text ? [text] : []));
        }
    }
    return `<?xml version="1.0" encoding="UTF-8"?>\n${new XMLSerializer().serializeToString(picture)}\n`;
}
