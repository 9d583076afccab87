-- Strips whose misère outcome is not their form's
-- This happens without the jump too, where the essay's own check passes.
SELECT strips.jump, strips.position, strips.value, strips.misere_outcome AS strip_outcome, forms.misere_outcome AS form_outcome
FROM strips
JOIN forms ON forms.jump = strips.jump AND forms.value = strips.value
WHERE strips.misere_outcome <> forms.misere_outcome
ORDER BY strips.jump DESC, strips.size, strips.ordinal
