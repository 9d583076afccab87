-- Is the reduction to canonical forms sound?
-- It would be if strips with one form had one misère outcome, and that outcome were the form's own. The essay checks the first and reports no exception.
WITH by_form AS (
    SELECT
        strips.jump,
        strips.value,
        COUNT(DISTINCT strips.misere_outcome) AS outcomes,
        COUNT(*) FILTER (WHERE strips.misere_outcome <> forms.misere_outcome) AS misjudged
    FROM strips
    JOIN forms ON forms.jump = strips.jump AND forms.value = strips.value
    GROUP BY strips.jump, strips.value
)
SELECT jump, COUNT(*) AS forms, COUNT(*) FILTER (WHERE outcomes > 1) AS forms_with_two_outcomes, SUM(misjudged) AS strips_unlike_their_form
FROM by_form
GROUP BY jump
ORDER BY jump DESC
