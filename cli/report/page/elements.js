// Text and figures. Everything goes in as a text node, so no name can become markup.

function element(tag, properties = {}, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children.filter(child => child !== null && child !== undefined));
    return node;
}

function add(parent, tag, properties, ...children) {
    return parent.appendChild(element(tag, properties, ...children));
}

const withoutFolders = names => names.replace(/\S*\/(?=\S)/g, '');
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;
const distinct = values => [...new Set(values)];

// The entries of a JSON object, each with its key as `name`.
const named = object => Object.entries(object ?? {}).map(([name, value]) => ({name, ...value}));

// JavaScript counts null as 0, so arithmetic on a figure that may be unknown goes through these, which keep it null.
const isNumber = value => typeof value === 'number' && Number.isFinite(value);
const ifKnown = compute => (...values) => values.every(isNumber) ? compute(...values) : null;
const times = ifKnown((value, factor) => value * factor);
const ratio = ifKnown((value, divisor) => divisor === 0 ? null : value / divisor);
const magnitude = ifKnown(Math.abs);
const relativeError = ifKnown((value, truth) => ratio(value - truth, truth));
const overKnown = compute => values => values.some(isNumber) ? compute(values.filter(isNumber)) : null;
const least = overKnown(values => values.reduce((a, b) => Math.min(a, b)));
const greatest = overKnown(values => values.reduce((a, b) => Math.max(a, b)));
const sum = overKnown(values => values.reduce((a, b) => a + b));
const mean = overKnown(values => sum(values) / values.length);

// The row with the lowest known figure, or null.
function lowest(rows, figure) {
    const bottom = least(rows.map(row => figure(row)));
    return bottom === null ? null : rows.find(row => figure(row) === bottom);
}

// A difference under a billionth of its unit is the rounding of sums, such as a wait of 6e-15 s.
const withoutRounding = ifKnown(value => Math.abs(value) < 1e-9 ? 0 : value);

function number(value, digits = 4) {
    if (!isNumber(value)) return typeof value === 'string' ? value : '–';
    const size = Math.abs(value);
    if (size !== 0 && (size < 1e-4 || size >= 1e7)) return Number(value.toPrecision(digits)).toExponential();
    return String(size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)));
}

const amount = (value, unit, digits) => isNumber(value) ? `${number(value, digits)} ${unit}`.trim() : '–';
// A part in a million is finer than any measurement or fit.
const inPercent = ifKnown(fraction => Math.abs(fraction) < 1e-6 ? 0 : 100 * fraction);
const percent = fraction => amount(inPercent(fraction), '%', 3);

function ascending(a, b) {
    const [first, second] = [a, b].map(value => isNumber(value) ? value : Number.parseFloat(value));
    if (isNumber(first) && isNumber(second) && first !== second) return first - second;
    return String(a ?? '').localeCompare(String(b ?? ''), 'en', {numeric: true});
}

// A result that was made from a trace has no status.
const isFinished = ({status = 'ok'}) => status === 'ok';

const note = (parent, text) => add(parent, 'p', {className: 'note'}, text);
const callout = (parent, lead, ...rest) =>
    add(parent, 'div', {className: 'limit'}, element('b', {}, lead), ' ', ...rest);
const warning = (parent, lead, ...rest) => callout(parent, lead, ...rest).classList.add('warning');

const bullets = texts => element('ul', {}, ...texts.map(text => element('li', {}, text)));

function heading(parent, title, caption) {
    add(parent, 'h2', {}, title);
    if (caption) note(parent, caption);
}

// Each of `entries` is [label, text] and any remarks. One whose text is a dash is left out.
function figures(parent, entries) {
    const row = add(parent, 'div', {className: 'figures'});
    for (const [label, text, ...remarks] of entries.filter(entry => entry[1] !== '–')) {
        const figure = add(row, 'div', {className: 'figure'}, element('span', {}, label), element('b', {}, text));
        for (const remark of remarks.filter(Boolean)) add(figure, 'small', {}, remark);
    }
}

function chooser(parent, label, options, chosen, changed) {
    const select =
        element('select', {onchange: changed}, ...options.map(option => element('option', {value: option}, option)));
    select.value = chosen;
    add(parent, 'label', {}, label + ' ', select);
    return select;
}
