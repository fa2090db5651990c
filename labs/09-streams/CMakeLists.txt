# --wrap sends the stages' copies through timeline.cpp, which notes when each one ran.
add_lab(STAGES serial.cu split_upload.cu split_download.cu pipeline.cu side_by_side.cu child_launches.cu
    SOURCES by_thread.cu ragged_rows.cpp scramble.cu timeline.cpp
    LIBRARIES -Wl,--wrap=cudaMemcpy,--wrap=cudaMemcpyAsync
    CHILD_LAUNCHES)
