const drawers = {
    run: drawRun,
    overlay: drawOverlaidRuns,
    governors: drawGovernors,
    comparison: drawComparison,
    campaign: drawCampaign,
    sweep: drawSweep,
    optimize: drawOptimum,
    board: drawBoardFit,
    workload: drawWorkloadFit,
    counters: drawCounterFit,
    validate: drawValidation
};

for (const part of JSON.parse(document.getElementById('data').textContent)) {
    const article = add(document.querySelector('main'), 'article');
    try {
        drawers[part.kind](article, part);
        warnOfCaveats(article, part.result);
    } catch (error) {
        // A saved result may have been edited. The other parts still show.
        console.error(error);
        warning(article, `${part.name ?? part.kind} cannot be drawn:`, error.message);
    }
}
document.title = `${document.querySelector('h1')?.textContent ?? 'Report'} – soctwin`;
document.body.dataset.drawnMs = Math.round(performance.now());
