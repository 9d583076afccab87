-- A cancelling row and its negative are a zero in company
-- Each cancelling row of two to five coins, with its negative, is put beside each row of one to four coins, by minimax.
SELECT COUNT(*) AS cases, COUNT(*) FILTER (WHERE beside_negative <> h_score) AS score_changes
FROM in_company
