// Text, figures and tables. Everything goes in as a text node, so no name can become markup.

function element(tag, properties = {}, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children.filter(child => child !== null && child !== undefined));
    return node;
}

function add(parent, tag, properties, ...children) {
    return parent.appendChild(element(tag, properties, ...children));
}

const withoutFolders = names => names.replace(/\S*\/(?=\S)/g, '');
const isNumber = value => typeof value === 'number' && Number.isFinite(value);

function number(value, digits = 4) {
    if (!isNumber(value)) return value ?? '–';
    const size = Math.abs(value);
    if (size !== 0 && (size < 1e-4 || size >= 1e7)) return value.toExponential(digits - 2);
    return String(size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)));
}

const amount = (value, unit, digits) => isNumber(value) ? `${number(value, digits)} ${unit}`.trim() : '–';
const percent = fraction => amount(isNumber(fraction) ? 100 * fraction : null, '%', 3);
const times = (value, factor) => isNumber(value) ? value * factor : null;
const least = values => values.reduce((a, b) => Math.min(a, b), Infinity);
const greatest = values => values.reduce((a, b) => Math.max(a, b), -Infinity);
const mean = values => values.reduce((a, b) => a + b, 0) / values.length;
const ascending = (a, b) =>
    isNumber(a) && isNumber(b) ? a - b : String(a ?? '').localeCompare(String(b ?? ''), 'en', {numeric: true});

function heading(parent, title, note) {
    add(parent, 'h2', {}, title);
    if (note) add(parent, 'p', {className: 'note'}, note);
}

// `pairs` are [label, text]; one whose text is a dash is left out.
function figures(parent, pairs) {
    const row = add(parent, 'div', {className: 'figures'});
    for (const [label, text] of pairs.filter(pair => pair[1] !== '–')) {
        add(row, 'div', {className: 'figure'}, element('span', {}, label), element('b', {}, text));
    }
}

function chooser(parent, label, options, chosen, changed) {
    const select =
        element('select', {onchange: changed}, ...options.map(option => element('option', {value: option}, option)));
    select.value = chosen;
    add(parent, 'label', {}, label + ' ', select);
    return select;
}

// Sorts by a click on a heading. `columns` are [heading, row => value].
function table(parent, columns, rows, pick) {
    const pageRows = 30;
    if (!rows.length) return;
    const node = add(add(parent, 'div', {className: 'scroll'}), 'table');
    const head = add(add(node, 'thead'), 'tr');
    const body = add(node, 'tbody');
    const more = add(parent, 'button', {onclick: () => fill(body.rows.length + 10 * pageRows)});
    const sorted = [...rows];
    const classes = columns.map(([, valueOf]) => rows.some(row => isNumber(valueOf(row))) ? 'number' : '');
    function fill(count) {
        body.replaceChildren(...sorted.slice(0, count).map(
            row => element(
                'tr', pick ? {className: 'pickable', onclick: () => pick(row)} : {},
                ...columns.map(
                    ([, valueOf], i) => element('td', {className: classes[i]}, String(number(valueOf(row))))))));
        more.hidden = count >= sorted.length;
        more.textContent = `Show more of ${sorted.length} rows`;
    }
    columns.forEach(([title, valueOf], i) => {
        const cell = add(head, 'th', {className: classes[i], tabIndex: 0}, title);
        cell.onclick = () => {
            const sign = cell.ariaSort === 'ascending' ? -1 : 1;
            for (const other of head.cells) other.ariaSort = null;
            cell.ariaSort = sign > 0 ? 'ascending' : 'descending';
            const missing = row => (valueOf(row) ?? null) === null;
            sorted.sort((a, b) => missing(a) - missing(b) || sign * ascending(valueOf(a), valueOf(b)));
            fill(body.rows.length);
        };
        cell.onkeydown = event => {
            if (event.key === 'Enter') cell.click();
        };
    });
    fill(pageRows);
}

// The entries of a JSON object, each with its key as `name`.
const named = object => Object.entries(object ?? {}).map(([name, value]) => ({name, ...value}));
