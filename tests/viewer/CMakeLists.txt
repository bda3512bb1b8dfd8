if(NOT TARGET sunder-view OR NOT UNIX)
  return()
endif()

function(viewer_test name)
  string(JOIN "." title viewer ${name} ${ARGN})
  add_test(NAME ${title} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/viewer_test.sh $<TARGET_FILE:sunder> ${name} ${ARGN})
  set_tests_properties(${title} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endfunction()

foreach(name no_display click_breaks_a_pane every_tool_replays panel_edits_a_setting reloads_and_survives_a_bad_file
    bad_file_fails_a_counted_run opens_a_model panel_chooses_a_preset_and_material marks_are_placed_and_undone
    time_is_scrubbed unsaved_work_is_asked_about)
  viewer_test(${name})
endforeach()
foreach(example IN LISTS SUNDER_VIEWER_EXAMPLES)
  viewer_test(example ${example})
endforeach()
