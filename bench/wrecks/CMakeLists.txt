sunder_benchmark(Sunder::scene Sunder::io)
target_compile_definitions(bench_wrecks_rows PRIVATE SUNDER_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
