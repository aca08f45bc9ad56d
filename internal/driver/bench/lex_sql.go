package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// sqlSpec returns a token spec with 500 case-insensitive keywords and Unicode identifiers.
func sqlSpec() string {
	keywords := "%%\n"
	for keyword := range strings.FieldsSeq(lexFile("keywords.txt")) {
		keywords += fmt.Sprintf("%s K_%s\n", keyword, strings.ToUpper(keyword))
	}
	return strings.Replace(lexFile("sql.l"), "%%\n", keywords, 1)
}

// sqlText returns 4 MB of statements. About one name in eight is not ASCII, and half the statements are in lower case.
func sqlText() string {
	// In a form, a word of one lower-case letter stands for: a name, value, keyword or condition.
	statements := []string{
		"SELECT n . n , n , COUNT( n ) AS n \nFROM n \n  LEFT JOIN n ON n . n = n . n \nWHERE c \nGROUP BY n , n \nORDER BY n DESC LIMIT v ;",
		"SELECT DISTINCT n , COALESCE( n , v ) FROM n WHERE c AND c ;",
		"SELECT CASE WHEN c THEN v ELSE n || v END, SUM( n * n ) FROM n HAVING c ;",
		"INSERT INTO n \t( n , n , n ) VALUES ( v , v , v ), ( v , v , v ) RETURNING n ;",
		"UPDATE n SET n = v , n = n + v WHERE c ; -- keep n up to date",
		"DELETE FROM n WHERE c OR c ;",
		"CREATE TABLE n \t(\n    n INTEGER PRIMARY KEY,\n    n VARCHAR( v ) NOT NULL DEFAULT v ,\n    n TIMESTAMP REFERENCES n \n);",
		"/* for the report on n */ ALTER k n k k n ;",
	}
	conditions := []string{"n = v", "n . n <> v", "n >= v", "n IS NOT NULL", "n BETWEEN v AND v", "n IN ( v , v , v )", "n LIKE v", "EXISTS (SELECT * FROM n WHERE c )"}
	names := strings.Fields(`id t u orders customer_id created_at unit_price quantity status email users line_items total
		shipping_address_id region sku updated_at account balance ProductName invoice_no o1 last_login discount "Order" tax
		category title größe año имя 顧客番号`)
	keywords := strings.Fields(strings.ToUpper(lexFile("keywords.txt")))
	r := rand.New(rand.NewPCG(1, 2))
	pick := func(list []string) string { return list[r.IntN(len(list))] }

	var expand func(form string) string
	expand = func(form string) string {
		words := strings.Split(form, " ")
		for i, word := range words {
			switch word {
			case "n":
				words[i] = pick(names)
			case "k":
				words[i] = pick(keywords)
			case "c":
				words[i] = expand(pick(conditions))
			case "v":
				words[i] = pick([]string{fmt.Sprint(r.IntN(100)), fmt.Sprint(r.IntN(1e6)), "19.95", "$1", "'open'", "'2020-01-31'", "'O''Neill, Zoë'"})
			}
		}
		return strings.Join(words, " ")
	}
	tidy := strings.NewReplacer(" . ", ".", " ,", ",", "( ", "(", " )", ")", " ;", ";", " \n", "\n", " \t", " ")
	var text strings.Builder
	for text.Len() < 4<<20 {
		statement := tidy.Replace(expand(pick(statements)))
		if r.IntN(2) == 0 {
			statement = strings.ToLower(statement)
		}
		text.WriteString(statement + "\n")
	}
	return text.String()
}
