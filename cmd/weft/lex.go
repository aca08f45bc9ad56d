package main

import "github.com/spf13/cobra"

func (a *app) lexCommand() *cobra.Command {
	return &cobra.Command{Use: "lex", Hidden: true}
}
