// Colours that colour-blind readers tell apart: Okabe and Ito's for lines, Tol's for kernels, and viridis for amounts.

const palette = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#000000'];
const kernelPalette = ['#332288', '#882255', '#117733', '#999933', '#aa4499', '#44aa99', '#cc6677', '#6699cc'];
const ink = '#1c2329';
const grey = '#8895a0';
const paleGrey = '#b8c1c9';
const colour = index => palette[index % palette.length];
const dashPatterns = [[], [6, 3], [2, 2], [8, 3, 2, 3]];

function viridis(share) {
    const stops = [[68, 1, 84], [59, 82, 139], [33, 145, 140], [94, 201, 98], [253, 231, 37]];
    const at = Math.min(Math.max(share || 0, 0), 0.9999) * (stops.length - 1);
    const [low, high] = [stops[Math.floor(at)], stops[Math.floor(at) + 1]];
    return `rgb(${low.map((value, i) => Math.round(value + (at % 1) * (high[i] - value)))})`;
}

// Moves a colour `share` of the way to white or, if that is negative, to black.
function shade(tint, share) {
    const move = byte => Math.round(byte + Math.abs(share) * ((share > 0 ? 255 : 0) - byte));
    return '#' + tint.slice(1).replace(/../g, digits => move(parseInt(digits, 16)).toString(16).padStart(2, '0'));
}

// Each device's place in the palette, for the whole page.
const devicePlaces = new Map();

function addDevices(names) {
    for (const name of [...names].sort()) devicePlaces.set(name, devicePlaces.get(name) ?? devicePlaces.size);
}

// The device that a channel belongs to: "big" for the core or sensor "big2", and for the counter "big2.cycles".
function deviceOf(name) {
    const stem = name.replace(/\..*/, '');
    return [name, stem].find(each => devicePlaces.has(each)) ?? stem.replace(/(?<=\D)\d+$/, '');
}

// A colour and a dash for each channel of a panel. A device's cores and sensors are shades of its colour.
function lineStyles(names) {
    const shades = [0, 0.55, -0.55, 0.28];
    addDevices(names.map(deviceOf));
    const taken = new Map();
    return names.map(name => {
        const device = deviceOf(name);
        const [place, member] = [devicePlaces.get(device), taken.get(device) ?? 0];
        taken.set(device, member + 1);
        const round = Math.floor(place / palette.length) + Math.floor(member / shades.length);
        const tint = shade(colour(place), shades[member % shades.length]);
        return {tint, dash: dashPatterns[round % dashPatterns.length]};
    });
}
