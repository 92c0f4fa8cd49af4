// Tables that sort by a heading, and whose rows can be chosen with the pointer or the keyboard.

const isBlank = value => value === null || value === undefined || value === '';

// The columns in which some row has a value.
const filledColumns = (columns, rows) => columns.filter(([, valueOf]) => rows.some(row => !isBlank(valueOf(row))));

class Table {
    static moreRows = 300;

    // A column is [heading, row => value], with a third function if its text is not simply the value's. It sorts by
    // the value. `pick` is told of a row that the reader chooses, and `isMarked` tints a row.
    constructor(parent, columns, rows, {pick, isMarked = () => false, firstRows = 30} = {}) {
        Object.assign(this, {columns, pick, isMarked, rows: [...rows], shown: firstRows, chosen: null});
        const node = add(add(parent, 'div', {className: 'scroll'}), 'table');
        this.head = add(add(node, 'thead'), 'tr');
        this.body = add(node, 'tbody');
        this.more = add(parent, 'button', {onclick: () => this.showMore()}, `Show more of ${rows.length} rows`);
        this.classes = columns.map(([, valueOf]) => rows.some(row => isNumber(valueOf(row))) ? 'number' : '');
        columns.forEach(([title, valueOf], i) => {
            const cell = add(this.head, 'th', {className: this.classes[i], tabIndex: 0}, title);
            cell.onclick = () => this.sort(cell, valueOf);
            cell.onkeydown = event => Table.clickOnKey(event);
        });
        this.fill();
    }

    static clickOnKey(event) {
        if (event.key !== 'Enter' && event.key !== ' ') return;
        event.preventDefault();
        event.currentTarget.click();
    }

    sort(cell, valueOf) {
        const sign = cell.ariaSort === 'ascending' ? -1 : 1;
        for (const other of this.head.cells) other.ariaSort = null;
        cell.ariaSort = sign > 0 ? 'ascending' : 'descending';
        const compare = (a, b) => isBlank(a) - isBlank(b) || sign * ascending(a, b);
        this.rows.sort((a, b) => compare(valueOf(a), valueOf(b)));
        this.fill();
    }

    showMore() {
        this.shown += Table.moreRows;
        this.fill();
    }

    // The chosen row is always among those shown.
    fill() {
        const shown = this.rows.filter((row, i) => i < this.shown || row === this.chosen);
        this.lines = new Map(shown.map(row => [row, this.lineOf(row)]));
        this.body.replaceChildren(...this.lines.values());
        this.more.hidden = this.shown >= this.rows.length;
    }

    lineOf(row) {
        const line = element('tr', {className: this.isMarked(row) ? 'marked' : ''});
        this.columns.forEach(([, valueOf, textOf], i) => {
            add(line, 'td', {className: this.classes[i]}, number((textOf ?? valueOf)(row)));
        });
        if (!this.pick) return line;
        line.classList.add('pickable');
        Object.assign(line, {tabIndex: 0, ariaSelected: String(row === this.chosen), onclick: () => this.choose(row)});
        line.onkeydown = event => {
            Table.clickOnKey(event);
            const step = {ArrowDown: 1, ArrowUp: -1}[event.key];
            const place = this.rows.indexOf(row) + step;
            if (!this.rows[place]) return;
            event.preventDefault();
            if (place === this.shown) this.showMore();
            this.choose(this.rows[place]);
            this.lines.get(this.chosen).focus();
        };
        return line;
    }

    choose(row) {
        this.lines.get(this.chosen)?.setAttribute('aria-selected', 'false');
        this.chosen = row;
        if (!this.lines.has(row)) this.fill();
        this.lines.get(row).ariaSelected = 'true';
        this.pick(row);
    }
}

// Draws nothing if there are no rows.
const table = (parent, columns, rows, options) => rows.length ? new Table(parent, columns, rows, options) : null;
