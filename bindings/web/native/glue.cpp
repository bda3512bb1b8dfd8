// The little that the TypeScript needs beyond the C API.
#include "sunder/capi/base.h"

#include <malloc.h>

extern "C" {

__attribute__((import_module("env"), import_name("report_repair"))) void report_repair(const char* message);

/// Errors come back as statuses and a world's warnings as events, so only repairs and their warnings need the log.
SunderStatus sunder_web_create_context(SunderContext* context) {
    SunderContextDef def;
    sunder_context_def_init(&def, sizeof(def));
    def.log = [](void* /*context*/, SunderLogLevel level, const char* message) {
        if (level != SUNDER_LOG_ERROR) report_repair(message);
    };
    return sunder_context_create(&def, context);
}

size_t sunder_web_heap_in_use() {
    return mallinfo().uordblks;
}
}
