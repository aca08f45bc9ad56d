package main

import "github.com/spf13/cobra"

func (a *app) graphCommand() *cobra.Command {
	return &cobra.Command{Use: "graph", Hidden: true}
}
