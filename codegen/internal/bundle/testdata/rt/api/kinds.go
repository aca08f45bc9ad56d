package api

type Kind int
