kernelab_add_test(similarity-test SOURCES corpus_test.cpp fingerprints_test.cpp pages_test.cpp
    LIBRARIES kernelab_gradebook kernelab_similarity)
target_compile_definitions(similarity-test PRIVATE SOURCE="${PROJECT_SOURCE_DIR}")
kernelab_compile_quickly(similarity-test)
