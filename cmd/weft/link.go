package main

import "github.com/spf13/cobra"

func (a *app) linkCommand() *cobra.Command {
	return &cobra.Command{Use: "link", Hidden: true}
}
