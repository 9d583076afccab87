-- Every row is its own inverse
-- Each row of one to four coins is put beside each row of one to three, by minimax. A second copy always undoes it; its negative often does not.
SELECT
    COUNT(*) AS cases,
    COUNT(*) FILTER (WHERE beside_copy <> h_score) AS changed_by_two_copies,
    COUNT(*) FILTER (WHERE beside_negative <> h_score) AS changed_by_row_and_negative
FROM any_pairs
