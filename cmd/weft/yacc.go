package main

import "github.com/spf13/cobra"

func (a *app) yaccCommand() *cobra.Command {
	return &cobra.Command{Use: "yacc", Hidden: true}
}
