#include "jobs/judge.h"

#include "pipeline/gallery.h"

tn_stopwatch tn_stopwatch_after(tn_arena *arena, const tn_plan *plan, const tn_opened *source) {
    tn_stopwatch watch = tn_stopwatch_start(arena);
    watch.start -= source->seconds;
    tn_lap(&watch, plan->recipe ? "build" : "read");
    return watch;
}

bool tn_judge(tn_arena *arena, const tn_plan *plan, tn_evidence *evidence, tn_stopwatch *watch,
              tn_product *product, tn_error *error) {
    tn_subject *subject = &evidence->subject;
    tn_lap(watch, "export");
    if (!tn_render_asset(arena, plan, evidence, error))
        return false;
    if (evidence->stills.count)
        tn_lap(watch, "render");
    *product =
        (tn_product){subject->asset, evidence->models, evidence->stills, {.source = plan->source}};
    tn_audit(arena, subject, plan->budgets, plan->strict, &product->verdict);
    tn_lap(watch, "audit");
    if (plan->wants_pictures) {
        tn_fill_gallery(arena, subject->asset, &product->verdict);
        tn_lap(watch, "pictures");
    }
    product->verdict.timings = watch->timings;
    product->verdict.notes = tn_context_warnings(tn_context_of(arena));
    return true;
}
