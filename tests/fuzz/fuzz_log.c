/* The reader of logs, which `why` runs on whatever a user pastes. */
#include "fuzz.h"

#include "diagnose/diagnosis.h"
#include "diagnose/field_path.h"
#include "diagnose/log_credentials.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Arena lasting;
    static Predictions predictions;
    if (!predictions.by_rule)
        predictions = predictions_load(&lasting);
    Arena arena = {0};
    Source *source = source_from_text(&arena, "input.log", fuzz_text(data, size));
    LogErrors errors = log_find_errors(&arena, &predictions, source->text);
    size_t previous_line = 1, last_line = source_position(source, (uint32_t)source->text.length).line;
    for_each (const LogError, error, errors) {
        const char *fields[] = {error->name,    error->group,     error->version, error->kind_name,
                                error->service, error->namespace, error->url,     error->failure,
                                error->text,    error->field,     error->target,  error->wording};
        for (size_t i = 0; i < COUNT_OF(fields); i++)
            REQUIRE(fields[i] && !contains(fields[i], LOG_MASK) && strlen(fields[i]) <= 8 * source->text.length + 64);
        REQUIRE(*error->text && error->copies >= 1);
        REQUIRE(previous_line <= error->line && error->line <= last_line);
        previous_line = error->line;
        REQUIRE(field_fit(error->field, error->field) == FIELD_SAME);
    }
    Diagnoses diagnoses = diagnose_all(&arena, &predictions, errors, NULL, NULL);
    for_each (const Diagnosis, diagnosis, diagnoses)
        for_each (const RuntimeCause, cause, diagnosis->causes)
            REQUIRE(!contains_one_of(cause->command, "$ ` ;"));
    arena_free(&arena);
    return 0;
}
