package main

import "github.com/spf13/cobra"

func (a *app) compileCommand() *cobra.Command {
	return &cobra.Command{Use: "compile", Hidden: true}
}
