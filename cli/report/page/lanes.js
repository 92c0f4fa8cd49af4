// The panel of kernels, with a lane for each device.

class Lanes {
    // A lane has a device and its spans, each [start, end, kernel, work-groups, launches, busy time].
    constructor(lanes) {
        const spanOf = ([start, end, kernel, groups, count, busyS]) => ({start, end, kernel, groups, count, busyS});
        this.lanes = lanes.map(({device, spans}) => ({device, spans: spans.map(spanOf)}));
        const spans = this.lanes.flatMap(lane => lane.spans);
        this.isThinned = spans.some(span => span.count > 1);
        // The kernels that take longest get the colours.
        const busy = new Map();
        for (const {kernel, busyS} of spans) busy.set(kernel, (busy.get(kernel) ?? 0) + busyS);
        const ranked = [...busy.keys()].sort((a, b) => busy.get(b) - busy.get(a));
        this.fills = new Map(ranked.slice(0, kernelPalette.length).map((kernel, i) => [kernel, kernelPalette[i]]));
        this.key = [...this.fills].map(([label, fill]) => ({label, fill}));
        if (ranked.length > this.fills.size)
            this.key.push({label: counted(ranked.length - this.fills.size, 'other kernel'), fill: grey});
    }

    get heightPx() {
        return 6 + 24 * this.lanes.length;
    }

    get axis() {
        return {
            type: 'linear',
            min: -0.5,
            max: this.lanes.length - 0.5,
            reverse: true,
            grid: {display: false},
            afterBuildTicks: scale => scale.ticks = this.lanes.map((lane, value) => ({value})),
            ticks: {autoSkip: false, callback: row => this.lanes[row].device}
        };
    }

    get plugins() {
        const remark =
            this.isThinned ? 'Thinned: a bar joins several launches, and is filled as far as they are busy' : '';
        const paint = (ctx, x, y) => this.lanes.forEach((lane, row) => this.paint(ctx, x, y, lane.spans, row));
        return [underlay('spans', paint), cornerNote(() => remark)];
    }

    // Every span is first drawn pale and at least a pixel wide, so that a short one neither vanishes nor seems long.
    paint(ctx, x, y, spans, row) {
        const top = y.getPixelForValue(row - 0.4);
        const height = y.getPixelForValue(row + 0.4) - top;
        const bars = spans.filter(span => span.end >= x.min && span.start <= x.max).map(span => {
            const left = Math.max(x.getPixelForValue(span.start), x.left);
            const width = Math.min(x.getPixelForValue(span.end), x.right) - left;
            const gap = width > 6 ? 1 : 0;
            return {...span, left, width: width - gap, fill: this.fills.get(span.kernel) ?? grey};
        });
        for (const {left, width, fill} of bars) {
            ctx.fillStyle = shade(fill, 0.65);
            ctx.fillRect(left, top, Math.max(width, 1), height);
        }
        for (const {left, width, fill, kernel, count, start, end, busyS} of bars) {
            const filled = count > 1 ? Math.min(ratio(busyS, end - start) ?? 1, 1) : 1;
            ctx.fillStyle = fill;
            ctx.fillRect(left, top + height * (1 - filled), width, height * filled);
            ctx.fillStyle = '#fff';
            if (count === 1 && width > 20 && ctx.measureText(kernel).width < width - 6)
                ctx.fillText(kernel, left + 3, top + height / 2 + 4);
        }
    }

    textAt(time) {
        const texts = [];
        for (const {device, spans} of this.lanes) {
            const span = spans.find(({start, end}) => start <= time && time <= end);
            if (!span) continue;
            const launches = span.count > 1 ? `${span.count} × ` : '';
            const groups = span.groups ? `, ${counted(span.groups, 'work-group')}` : '';
            texts.push(`${device}: ${launches}${span.kernel}, ${amount(span.busyS, 's')}${groups}`);
        }
        return texts.join('; ');
    }
}
