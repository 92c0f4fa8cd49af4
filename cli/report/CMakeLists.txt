find_file(SOCTWIN_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js DOC "Chart.js 3, as one file")
if(NOT SOCTWIN_CHART_JS)
  message(FATAL_ERROR "Reports need Chart.js 3: install libjs-chart.js, or pass -DSOCTWIN_CHART_JS=PATH/chart.min.js")
endif()

soctwin_library(report .)
target_link_libraries(soctwin_report PUBLIC soctwin_common nlohmann_json::nlohmann_json)

function(embed name)
  string(REPLACE ";" "|" inputs "${ARGN}")
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  add_custom_command(OUTPUT ${name}.cpp DEPENDS ${ARGN} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DOUTPUT=${name}.cpp -DINPUTS=${inputs} -P ${script})
  target_sources(soctwin_report PRIVATE ${name}.cpp)
endfunction()

set(scripts elements.js tables.js colours.js pictures.js charts.js signals.js overlays.js lanes.js timeline.js trust.js
  run.js comparison.js campaign.js sweep_charts.js sweep.js optimum.js fits.js validation.js main.js)
list(TRANSFORM scripts PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/page/)
embed(page_script ${SOCTWIN_CHART_JS} ${scripts})
embed(page_style ${CMAKE_CURRENT_SOURCE_DIR}/page/style.css)
