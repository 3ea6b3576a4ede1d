// Rewrites a Go program in place, so that ../serve can run it over and over.
//
// Usage: rewrite FILE. It fails on a program whose state it cannot reset.
package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/printer"
	"go/token"
	"go/types"
	"os"
	"regexp"
	"strings"
)

// Packages that keep nothing from one call that shows in the next.
var stateless = regexp.MustCompile(`^"(bufio|bytes|cmp|container/\w+|errors|fmt|io|io/ioutil|maps|math|math/big|` +
	`math/bits|math/cmplx|os|reflect|regexp|slices|sort|strconv|strings|unicode|unicode/\w+|unsafe)"$`)

var files = token.NewFileSet()

func text(node ast.Node) string {
	var builder strings.Builder
	_ = printer.Fprint(&builder, files, node)
	return builder.String()
}

// Refuses goroutines, which could outlive a run, and turns os.Exit into the end of one.
func redirect(file *ast.File) (refusal error) {
	for _, imported := range file.Imports {
		isRenamedOs := imported.Name != nil && imported.Path.Value == `"os"`
		if !stateless.MatchString(imported.Path.Value) || isRenamedOs {
			return errors.New("it imports " + imported.Path.Value)
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.GoStmt:
			refusal = errors.New("it starts a goroutine")
		case *ast.SelectorExpr:
			if owner, ok := node.X.(*ast.Ident); ok && owner.Name == "os" && node.Sel.Name == "Exit" {
				owner.Name = "banryeOs"
			}
		}
		return true
	})
	return refusal
}

// Statements that give each package-level variable its zero value.
func zeroing(file *ast.File) (statements []string) {
	for _, declaration := range file.Decls {
		group, ok := declaration.(*ast.GenDecl)
		if !ok || group.Tok != token.VAR {
			continue
		}
		for _, spec := range group.Specs {
			variables := spec.(*ast.ValueSpec)
			for _, name := range variables.Names {
				if name.Name != "_" {
					statements = append(statements, "banryeZero(&"+name.Name+")")
				}
			}
		}
	}
	return statements
}

// Their initializers, in the order that the language prescribes.
func initializers(file *ast.File) (statements []string) {
	var info types.Info
	// Imports stay unresolved, which the order does not depend on.
	config := types.Config{Error: func(error) {}}
	_, _ = config.Check("main", files, []*ast.File{file}, &info)
	for _, initializer := range info.InitOrder {
		var names []string
		for _, variable := range initializer.Lhs {
			names = append(names, variable.Name())
		}
		statements = append(statements, strings.Join(names, ", ")+" = "+text(initializer.Rhs))
	}
	return statements
}

// Renames every init and main, and returns calls of them in their order.
func entryPoints(file *ast.File) (calls []string) {
	for _, name := range []string{"init", "main"} {
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv == nil && function.Name.Name == name {
				function.Name.Name = fmt.Sprint("banryeEntry", len(calls))
				calls = append(calls, function.Name.Name+"()")
			}
		}
	}
	return calls
}

func rewrite(path string) error {
	file, err := parser.ParseFile(files, path, nil, 0)
	if err != nil {
		return err
	}
	if err := redirect(file); err != nil {
		return err
	}
	statements := append(append(zeroing(file), initializers(file)...), entryPoints(file)...)
	source := text(file) + "\nfunc init() {\nbanryeProgram = func() {\n" + strings.Join(statements, "\n") + "\n}\n}\n"
	if strings.Contains(source, "banryeOs.Exit") {
		// That may have been the only use of the import.
		source += "var _ = os.Exit\n"
	}
	return os.WriteFile(path, []byte(source), 0o600)
}

func main() {
	if err := rewrite(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
