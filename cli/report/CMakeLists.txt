find_file(SOCTWIN_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js DOC "Chart.js 3, as one file")
if(NOT SOCTWIN_CHART_JS)
  message(FATAL_ERROR "Reports need Chart.js 3: install libjs-chart.js, or pass -DSOCTWIN_CHART_JS=PATH/chart.min.js")
endif()

soctwin_library(report .)
target_link_libraries(soctwin_report PUBLIC soctwin_common nlohmann_json::nlohmann_json)

set(scripts elements.js tables.js colours.js svg.js pictures.js charts.js signals.js overlays.js lanes.js timeline.js
  trust.js frames.js run.js shared_charts.js overlaid_runs.js governors.js comparison.js campaign.js sweep_charts.js
  sweep.js optimum.js fits.js validation.js main.js)
list(TRANSFORM scripts PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/page/)
soctwin_embed(report cli/report/embedded.hpp cli::page_script ${SOCTWIN_CHART_JS} ${scripts})
soctwin_embed(report cli/report/embedded.hpp cli::page_style ${CMAKE_CURRENT_SOURCE_DIR}/page/style.css)
