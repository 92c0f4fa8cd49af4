// A trace's channels as values over intervals of time. The lines, the readouts and the shading all rest on this.

const requestedSuffix = '.requested';
const channelsOf = (trace, kind) =>
    trace.channels.filter(channel => channel.kind === kind && !channel.name.endsWith(requestedSuffix));
const channelNamed = (trace, kind, name) =>
    trace.channels.find(channel => channel.kind === kind && channel.name === name);
const peakOf = channel => greatest(channel.greatest ?? channel.value);

function extentOf(...traces) {
    const channelEnds = traces.flatMap(trace => trace.channels).flatMap(({time_s: timeS}) => [timeS[0], timeS.at(-1)]);
    const spans = traces.flatMap(trace => trace.lanes).flatMap(lane => lane.spans);
    const ends = [...channelEnds, ...spans.flatMap(span => span.slice(0, 2))];
    return [least(ends) ?? 0, greatest(ends) ?? 1];
}

// The last index whose x is at or before `x`, or -1.
function indexAt(points, x) {
    let [low, high] = [-1, points.length - 1];
    while (low < high) {
        const middle = Math.ceil((low + high) / 2);
        if (points[middle].x <= x)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

class Signal {
    // A line that crosses its own range more often than this would be a solid block.
    static mostCrossings = 150;
    static denseStretches = 100;
    // Steps beyond this many are slow to draw, and narrower than a pixel.
    static mostSteps = 5000;
    static fineStretches = 300;

    // A point has a time `x`, a value `y`, and the `low` and `high` of the samples that it stands for.
    constructor(channel, factor = 1) {
        const {time_s: timeS, value, least: lows = value, greatest: highs = value} = channel;
        this.points = timeS.map((x, i) => ({x, y: value[i] * factor, low: lows[i] * factor, high: highs[i] * factor}));
        this.endsInterval = channel.ends_interval;
        this.isThinned = lows !== value;
    }

    // The point whose interval holds `time`, or null.
    at(time) {
        const index = indexAt(this.points, time);
        if (index < 0 || time > this.points.at(-1).x) return null;
        return this.points[this.endsInterval && time > this.points[index].x ? index + 1 : index];
    }

    // Each interval between `points`, as its point with the times `from` and `x` at its ends.
    intervals(points = this.points) {
        return points.slice(1).map(
            (end, i) => ({...(this.endsInterval ? end : points[i]), from: points[i].x, x: end.x}));
    }

    crossingsThatFit() {
        return Signal.mostCrossings;
    }

    // What to draw between two times: the `data` of a line that is `stepped`, and where that is a mean, its `band`.
    view(from, to) {
        const seen = this.points.slice(Math.max(indexAt(this.points, from), 0), indexAt(this.points, to) + 2);
        const values = seen.map(point => point.y);
        const travel = sum(values.map((value, i) => Math.abs(value - (values[i - 1] ?? value))));
        const isDense = travel > this.crossingsThatFit(seen, to - from) * (greatest(values) - least(values));
        if (!isDense && seen.length <= (this.isThinned ? Signal.fineStretches : Signal.mostSteps)) {
            const band = this.isThinned ? this.intervals(seen) : [];
            // The first sample covers no time in view, and would be drawn as a spike.
            if (this.endsInterval && seen.length > 1) seen[0] = {...seen[1], x: seen[0].x};
            return {data: seen, stepped: this.endsInterval ? 'after' : 'before', band};
        }
        const stretches = isDense ? Signal.denseStretches : Signal.fineStretches;
        const band = pooled(this.intervals(seen), (to - from) / stretches);
        return {data: [{x: band[0].from, y: band[0].y}, ...band], stepped: 'after', band};
    }
}

// One of several runs. Beside a longer one, it has only a part of the chart's width.
class RunSignal extends Signal {
    crossingsThatFit(seen, widthS) {
        const [fewest, share] = [10, Math.min((seen.at(-1).x - seen[0].x) / widthS, 1)];
        return Math.max(Signal.mostCrossings * share, fewest);
    }
}

// Joins neighbouring intervals until each lasts `lengthS`, keeping their mean over time and their range.
function pooled(intervals, lengthS) {
    const pools = [];
    const lasts = ({from, x}) => x - from >= lengthS;
    for (const interval of intervals) {
        const pool = pools.at(-1);
        if (!pool || lasts(pool) || lasts(interval)) {
            pools.push(interval);
            continue;
        }
        pool.y += (interval.y - pool.y) * (ratio(interval.x - interval.from, interval.x - pool.from) ?? 0);
        pool.low = Math.min(pool.low, interval.low);
        pool.high = Math.max(pool.high, interval.high);
        pool.x = interval.x;
    }
    return pools;
}

// For each clock that is known to have been asked for a frequency, by a simulated governor or by a capture's
// setting, the stretches in which it ran under that. One `isPartial` if thinning hides which of its samples did.
function throttlingByClock(trace, setMhz = {}) {
    const toleranceMhz = 1;
    const roundingShare = 2e-5;
    return channelsOf(trace, 'frequency').flatMap(channel => {
        const requested = channelNamed(trace, 'frequency', channel.name + requestedSuffix);
        const set = setMhz[channel.name];
        if (!requested && !isNumber(set)) return [];
        const requests = requested && new Signal(requested);
        const stretches = [];
        for (const {from, x: to, y, low, high} of new Signal(channel).intervals()) {
            const asked = requests ? requests.at((from + to) / 2) : {y: set, low: set};
            if (!asked) continue;
            const isPartial = high >= asked.low - toleranceMhz;
            const isMeanUnder = requested?.least && y < asked.y * (1 - roundingShare);
            if (!(low < asked.low - toleranceMhz || isMeanUnder)) continue;
            const last = stretches.at(-1);
            if (last?.to === from && last.isPartial === isPartial)
                last.to = to;
            else
                stretches.push({from, to, isPartial});
        }
        return [stretches];
    });
}

const throttledStretches = (trace, setMhz) => throttlingByClock(trace, setMhz).flat().sort((a, b) => a.from - b.from);
