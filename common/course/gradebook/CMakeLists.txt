add_library(kernelab_gradebook STATIC EXCLUDE_FROM_ALL
    autograders.cpp class_page.cpp explanation.cpp exports.cpp feedback_page.cpp layout.cpp
    own_marks.cpp pages.cpp platforms.cpp scores.cpp term.cpp
    side_by_side.cpp similarity.cpp stage_comparison.cpp)
target_link_libraries(kernelab_gradebook PUBLIC kernelab_grading kernelab_exchange PRIVATE kernelab_html kernelab_similarity)
kernelab_compile_quickly(kernelab_gradebook)
